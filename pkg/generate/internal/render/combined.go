package render

// CombinedMain returns a main that runs several services. It takes the import path of each one's folder.
func CombinedMain(importPaths map[string]string) ([]byte, error) {
	return execute("combined_main.go.tmpl", importPaths)
}
