// Package schema holds the JSON Schema of generator.yaml, which `make generate` writes from the config's types.
package schema

import _ "embed" // For the schema's file.

//go:generate go run ./write

// JSON is the schema's text.
//
//go:embed generator.schema.json
var JSON string
