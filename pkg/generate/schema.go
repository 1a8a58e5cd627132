package generate

import "github.com/ackord/ackord/pkg/generate/internal/schema"

// ConfigSchema returns the JSON Schema of generator.yaml.
func ConfigSchema() string { return schema.JSON }
