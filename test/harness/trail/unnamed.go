package trail

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

// Unnamed reads a service's testdata/drift.yaml. By kind, it says why the events of the example's outside changes
// do not name the resource, and only bring its re-check forward.
func Unnamed(serviceDir string) (reasons map[string]string, err error) {
	text, err := os.ReadFile(filepath.Join(serviceDir, "testdata", "drift.yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	err = errors.Join(err, yaml.UnmarshalStrict(text, &reasons))
	return reasons, err
}
