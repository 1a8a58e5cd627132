// Package pins keeps the default models in go.mod. The generator reads them as
// files and no program links them, so `go mod tidy` would drop them.
package pins
