package suite

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/test/harness/world"
)

// furtherEdits returns the merge patches that the service's testdata/edits.yaml lists for an example.
func furtherEdits(t *testing.T, example manifestFile) (patches []string) {
	t.Helper()
	dir, err := world.ServiceDir(example.subject().service())
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "testdata", "edits.yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var byExample map[string][]json.RawMessage
	if err := errors.Join(err, yaml.UnmarshalStrict(text, &byExample)); err != nil {
		t.Fatal(err)
	}
	for name := range byExample {
		if _, err := os.Stat(filepath.Join(dir, "examples", name)); err != nil {
			t.Fatal("edits.yaml names no example:", err)
		}
	}
	for _, patch := range byExample[example.name] {
		patches = append(patches, string(patch))
	}
	return patches
}
