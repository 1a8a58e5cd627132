// Package output writes a set of generated files to a folder, all or nothing,
// and never touches a hand-written file.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files maps slash-separated paths, relative to the output folder, to contents.
type Files map[string][]byte

// Summary lists, in order, the paths that Write dealt with.
type Summary struct {
	Written   []string
	Unchanged []string
	Removed   []string
}

// Write makes dir hold files. Any other generated file under the owned
// sub-folders ("." for all of dir) is removed, with the folders that this
// leaves empty. A failure leaves dir as it was, unless the error says otherwise.
func Write(dir string, files Files, owned []string) (Summary, error) {
	return write(dir, files, owned, (*os.Root).Rename)
}

func write(dir string, files Files, owned []string, rename renameFunc) (Summary, error) {
	if err := checkRequest(files, owned); err != nil {
		return Summary{}, err
	}
	tx := &transaction{rename: rename}
	defer tx.close()
	summary, err := tx.run(dir, files, owned)
	if err != nil {
		return Summary{}, errors.Join(fmt.Errorf("writing to %s: %w", dir, err), tx.rollBack())
	}
	if err := tx.commit(); err != nil {
		return summary, fmt.Errorf("%s is up to date, but a temporary folder remains: %w", dir, err)
	}
	return summary, nil
}

func checkRequest(files Files, owned []string) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name == "." || !isLocal(name) {
			errs = append(errs, fmt.Errorf("file %q is not a clean path inside the output folder", name))
		} else if !isGenerated(files[name]) {
			errs = append(errs, fmt.Errorf("generated file %s lacks the comment %q in its first %d lines", name, Marker, markerLines))
		}
	}
	for _, name := range owned {
		if !isLocal(name) {
			errs = append(errs, fmt.Errorf("folder %q is not a clean path inside the output folder", name))
		}
	}
	return errors.Join(errs...)
}

func isLocal(name string) bool {
	return fs.ValidPath(name) && filepath.IsLocal(filepath.FromSlash(name))
}
