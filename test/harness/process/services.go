package process

import (
	"path/filepath"
	"sync"
)

// elsewhere maps a service to its folder, where that is not in services/.
var elsewhere sync.Map

// SetServiceDir has the harness take a service's controller, chart and policies from a folder that a test generated.
func SetServiceDir(service, dir string) { elsewhere.Store(service, dir) }

// IsShipped reports whether a service is one of the checkout's, and not one that a test generated.
func IsShipped(service string) bool {
	_, generated := elsewhere.Load(service)
	return !generated
}

// ServiceDir returns the absolute path of services/<service>, or the one that SetServiceDir was given.
func ServiceDir(service string) (string, error) {
	if dir, ok := elsewhere.Load(service); ok {
		return dir.(string), nil
	}
	root, err := RepoRoot()
	return filepath.Join(root, "services", service), err
}
