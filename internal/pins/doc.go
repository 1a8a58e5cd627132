// Package pins keeps modules in go.mod that the generator and its tests read
// as files but that no program links, so that `go mod tidy` leaves them.
package pins
