// Package output writes a set of generated files to a folder, all or nothing,
// and never touches a hand-written file.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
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

// Request says what a folder is to hold.
type Request struct {
	// Generated files carry the Marker, and replace only files that do too.
	Generated Files
	// Owned lists the sub-folders ("." for all) from which any other generated file is
	// removed, with the folders that this leaves empty.
	Owned []string
	// Once holds files that are the user's from then on: each is written only if nothing is in its place.
	Once Files
	// Edited holds files with no Marker whose new text allows for the old, as go.mod's does.
	Edited Files
}

// NewRequest returns a request to which other files can be added.
func NewRequest(generated Files, owned []string) Request {
	return Request{Generated: generated, Owned: owned, Once: Files{}, Edited: Files{}}
}

// Include adds what another request asks of a sub-folder.
func (r *Request) Include(folder string, other Request) {
	for _, pair := range [][2]Files{{r.Generated, other.Generated}, {r.Once, other.Once}, {r.Edited, other.Edited}} {
		for name, content := range pair[1] {
			pair[0][folder+"/"+name] = content
		}
	}
	for _, name := range other.Owned {
		r.Owned = append(r.Owned, path.Join(folder, name))
	}
}

// Write makes dir hold generated files alone.
func Write(dir string, files Files, owned []string) (Summary, error) {
	return Request{Generated: files, Owned: owned}.Write(dir)
}

// Write carries out the request. A failure leaves dir as it was, unless the error says otherwise.
func (r Request) Write(dir string) (Summary, error) {
	return r.write(dir, (*os.Root).Rename)
}

// All returns every file of the request.
func (r Request) All() Files {
	all := Files{}
	for _, files := range []Files{r.Once, r.Edited, r.Generated} {
		maps.Copy(all, files)
	}
	return all
}

func (r Request) write(dir string, rename renameFunc) (Summary, error) {
	if err := r.check(); err != nil {
		return Summary{}, err
	}
	tx := &transaction{rename: rename}
	defer tx.close()
	summary, err := tx.run(dir, r)
	if err != nil {
		return Summary{}, errors.Join(fmt.Errorf("writing to %s: %w", dir, err), tx.rollBack())
	}
	if err := tx.commit(); err != nil {
		return summary, fmt.Errorf("%s is up to date, but a temporary folder remains: %w", dir, err)
	}
	return summary, nil
}

func (r Request) check() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(r.All())) {
		if name == "." || !isLocal(name) {
			errs = append(errs, fmt.Errorf("file %q is not a clean path inside the output folder", name))
		} else if content, generated := r.Generated[name]; generated && !isGenerated(content) {
			errs = append(errs, fmt.Errorf("generated file %s lacks the comment %q in its first %d lines", name, Marker, markerLines))
		}
	}
	for _, name := range r.Owned {
		if !isLocal(name) {
			errs = append(errs, fmt.Errorf("folder %q is not a clean path inside the output folder", name))
		}
	}
	return errors.Join(errs...)
}

func isLocal(name string) bool {
	return fs.ValidPath(name) && filepath.IsLocal(filepath.FromSlash(name))
}
