// Package gentest lets tests run the generator and read what it wrote. Each function fails the test on an error.
package gentest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate"
)

// AllOf returns the options that write all of a service to a folder.
func AllOf(service, folder string) generate.Options {
	return generate.Options{Service: service, Output: folder, APIs: true, Controller: true, Release: true}
}

// Run generates a service.
func Run(t *testing.T, options generate.Options) generate.Result {
	t.Helper()
	result, err := generate.Run(t.Context(), options)
	must(t, err)
	return result
}

// Go runs the go command, and returns what it prints.
func Go(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// WantResolvable fails if the module in the working directory lacks a package, a requirement or a checksum.
// It compiles nothing.
func WantResolvable(t *testing.T) {
	t.Helper()
	t.Setenv("GOPROXY", "off")
	Go(t, "list", "-mod=readonly", "-deps", "-test", "./...")
}

// Write writes a file, and makes its folder.
func Write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, []byte(text), 0o644))
}

// Snapshot returns the text of each file below dir, and "" for each folder.
func Snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var text []byte
		if err == nil && !entry.IsDir() {
			text, err = os.ReadFile(filepath.Join(dir, name))
		}
		files[name] = string(text)
		return err
	}))
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
