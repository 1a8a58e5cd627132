package config

// Connection says what a kind's spec.connection hands to applications.
type Connection struct {
	Details                  map[string]string `yaml:"details"`
	ServiceAccountAnnotation string            `yaml:"serviceAccountAnnotation"`
}
