package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// reader gathers the objects and errors of one Read.
type reader struct {
	stdin     io.Reader
	recursive bool
	// seen holds the real path of each file and folder, so that overlapping arguments read it once.
	seen map[string]bool
	// aliased is how many bytes aliases have repeated.
	aliased    int
	subfolders bool

	objects []Object
	errors  []error
}

var (
	extensions     = []string{".yaml", ".yml", ".json"}
	kustomizations = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
)

const (
	renderChart     = "pipe the output of `helm template` to `-f -`"
	renderKustomize = "pipe the output of `kubectl kustomize` to `-f -`"
)

func (r *reader) fail(file string, err error) {
	var located *Error
	var ofPath *fs.PathError
	switch {
	case errors.As(err, &located):
		r.errors = append(r.errors, &Error{file, located.Line, located.Message})
	case errors.As(err, &ofPath):
		r.errors = append(r.errors, &Error{File: file, Message: ofPath.Err.Error()})
	default:
		r.errors = append(r.errors, &Error{File: file, Message: err.Error()})
	}
}

func (r *reader) givenUp() bool { return len(r.errors) > MaxErrors }

func (r *reader) nothingIn(paths []string) error {
	names := slices.Clone(paths)
	if i := slices.Index(names, "-"); i >= 0 {
		names[i] = Stdin
	}
	message := "no objects found"
	if r.subfolders {
		message += "; --recursive reads subfolders too"
	}
	return &Error{File: strings.Join(names, ", "), Message: message}
}

// path reads what the user named.
func (r *reader) path(path string) {
	if path == "-" {
		if !r.seen[path] {
			r.seen[path] = true
			r.stream(Stdin, r.stdin, false)
		}
		return
	}
	info, err := os.Stat(path)
	switch name := filepath.Base(path); {
	case err != nil && strings.Contains(path, "://"):
		r.fail(path, errors.New("addresses are not fetched: download it, or pipe it to `-f -`"))
	case err != nil:
		r.fail(path, err)
	case info.IsDir():
		r.folder(path)
	case name == "Chart.yaml":
		r.fail(path, errors.New("this is a Helm chart: "+renderChart))
	case slices.Contains(kustomizations, name):
		r.kustomization(path)
	default:
		r.file(path, false)
	}
}

// firstVisit reports whether a file or folder is yet to be read.
func (r *reader) firstVisit(path string) bool {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	first := !r.seen[path]
	r.seen[path] = true
	return first
}

func (r *reader) folder(folder string) {
	if !r.firstVisit(folder) {
		return
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		r.fail(folder, err)
		return
	}
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && (name == "Chart.yaml" || slices.Contains(kustomizations, name)) {
			r.path(filepath.Join(folder, name))
			return
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		path, hidden := filepath.Join(folder, name), strings.HasPrefix(name, ".")
		switch {
		case r.givenUp():
			return
		case entry.IsDir() && hidden:
		case entry.IsDir() && r.recursive:
			r.folder(path)
		case entry.IsDir():
			r.subfolders = true
		case slices.Contains(extensions, filepath.Ext(name)):
			// A pipe would block. A broken link is reported, unless it is an editor's lock.
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() || err != nil && !hidden {
				r.file(path, hidden || strings.HasPrefix(name, "values"))
			}
		}
	}
}

// kustomization reads the files that a kustomization lists, if that is all it does. Any other changes its objects.
func (r *reader) kustomization(path string) {
	if !r.firstVisit(path) {
		return
	}
	var plain struct {
		APIVersion string   `json:"apiVersion"`
		Kind       string   `json:"kind"`
		Resources  []string `json:"resources"`
	}
	text, err := readFile(path)
	if err != nil {
		r.fail(path, err)
		return
	}
	if yaml.UnmarshalStrict(text, &plain) != nil {
		r.fail(path, errors.New("this kustomization does more than list resources: "+renderKustomize))
		return
	}
	for _, resource := range plain.Resources {
		listed := filepath.Join(filepath.Dir(path), resource)
		if _, err := os.Stat(listed); err != nil {
			r.fail(path, fmt.Errorf("%s is not a local file or folder: %s", quote(resource), renderKustomize))
			continue
		}
		r.path(listed)
	}
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readText(file)
}

func (r *reader) file(path string, maybeSettings bool) {
	if !r.firstVisit(path) {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		r.fail(path, err)
		return
	}
	defer file.Close()
	r.stream(path, file, maybeSettings)
}

// stream reads the objects of one file. If its name suggests some tool's settings, and it has no line that gives an
// apiVersion, it is passed over.
func (r *reader) stream(name string, input io.Reader, maybeSettings bool) {
	text, err := readText(input)
	if maybeSettings && !apiVersionKey.Match(text) {
		return
	}
	if err != nil {
		r.fail(name, err)
		return
	}
	for document, err := range documents(text, &r.aliased) {
		if err != nil {
			r.fail(name, err)
		} else {
			r.document(name, document)
		}
		if r.givenUp() {
			return
		}
	}
}
