package config

// Connection says what a kind's spec.connection hands to applications.
type Connection struct {
	// Fields of spec or status by key. The key host allows a Service.
	Details map[string]string `yaml:"details"`
	// The annotation of a ServiceAccount that takes the ARN.
	ServiceAccountAnnotation string `yaml:"serviceAccountAnnotation"`
}
