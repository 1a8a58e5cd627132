package version_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/ackord/ackord/internal/version"
)

const root = "../.."

func TestGoInstallTakesTheModuleFile(t *testing.T) {
	text, err := os.ReadFile(root + "/go.mod")
	if err != nil {
		t.Fatal(err)
	}
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Replace)+len(file.Exclude) > 0 {
		t.Error("go install refuses a module with replace or exclude directives")
	}
	if err := module.Check(file.Module.Mod.Path, version.Release); err != nil {
		t.Error(err)
	}
}

// source is a file of the checkout, as a module's zip takes it.
type source struct {
	zip.File
	path string
}

func (s source) Path() string                { return s.path }
func (s source) Lstat() (fs.FileInfo, error) { return os.Lstat(filepath.Join(root, s.path)) }

// The proxy refuses a whole module for one bad name, two names that differ only in case, or its size.
func TestTheModuleFitsItsZip(t *testing.T) {
	var files []zip.File
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".tools", ".demo", "bin", "dist"}, path):
			return fs.SkipDir
		case !entry.IsDir() && path != "go.mod" && path != ".tools":
			files = append(files, source{path: path})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	checked, err := zip.CheckFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(checked.Valid, "cmd/ackord/main.go") {
		t.Error("the zip would lack the ackord command")
	}
	for _, left := range checked.Omitted {
		if top, _, _ := strings.Cut(left.Path, "/"); !strings.Contains(left.Path, "/testdata/") &&
			slices.Contains([]string{"cmd", "internal", "pkg", "services", "templates"}, top) {
			t.Errorf("the zip would lack %v", left)
		}
	}
}
