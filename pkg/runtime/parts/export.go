package parts

// Export is a set of secret values that AWS hands out, and the Secret that is to hold them.
// It is carried out only for the object's own resource, once that matches spec.
type Export struct {
	// An empty Namespace is the object's.
	Namespace, Name string
	Keys            []string
	// Current reports whether the Secret's values for Keys are the ones that AWS has now.
	Current func(values map[string]string) bool
	// Fetch counts as a write, and so runs only when they are not.
	Fetch *Binding
}
