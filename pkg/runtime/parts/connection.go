package parts

// Connection says what spec.connection hands to applications, besides the ARN and the region.
type Connection struct {
	// Details gives the field behind each key. The key "host" lets the kind have a Service.
	Details map[string]Path
	// ServiceAccountAnnotation takes the ARN on a ServiceAccount; empty if the kind has no use there.
	ServiceAccountAnnotation string
}
