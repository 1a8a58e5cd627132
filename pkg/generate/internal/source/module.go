package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// Module returns the root of the module that encloses dir, and the import
// path that dir has in it. dir need not exist.
func Module(ctx context.Context, dir string) (root, importPath string, err error) {
	if err := ctx.Err(); err != nil {
		return "", "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", "", err
	}
	mod, err := enclosingModule(dir)
	if err != nil {
		return "", "", err
	}
	relative, err := filepath.Rel(mod.root, dir)
	if err != nil {
		return "", "", err
	}
	importPath = path.Join(mod.file.Module.Mod.Path, filepath.ToSlash(relative))
	if err := module.CheckImportPath(importPath); err != nil {
		return "", "", fmt.Errorf("%s can't hold a Go package: %w", dir, err)
	}
	return mod.root, importPath, nil
}

// Using returns the root and path of the module around dir, if it is the one named or requires it.
// Otherwise both are empty.
func Using(dir, modulePath string) (root, ownPath string, err error) {
	mod, err := enclosingModule(dir)
	switch {
	case errors.Is(err, errNoModule):
		return "", "", nil
	case err != nil:
		return "", "", err
	case mod.file.Module.Mod.Path == modulePath || mod.pins(modulePath):
		return mod.root, mod.file.Module.Mod.Path, nil
	}
	return "", "", nil
}

var errNoModule = errors.New("not inside a Go module")

type goModule struct {
	root string
	file *modfile.File
	// progress may be nil.
	progress io.Writer
}

func enclosingModule(dir string) (*goModule, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for root := dir; ; root = filepath.Dir(root) {
		name := filepath.Join(root, "go.mod")
		data, err := os.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			if root == filepath.Dir(root) {
				return nil, fmt.Errorf("%s is %w: there is no go.mod in it or above it", dir, errNoModule)
			}
			continue
		}
		if err != nil {
			return nil, err
		}
		file, err := modfile.ParseLax(name, data, nil)
		if err != nil {
			return nil, err
		}
		if file.Module == nil {
			return nil, fmt.Errorf("%s has no module line", name)
		}
		return &goModule{root: root, file: file}, nil
	}
}

func (m *goModule) pins(modulePath string) bool { return m.version(modulePath) != "" }

// version returns the version that go.mod requires, or "".
func (m *goModule) version(modulePath string) string {
	for _, r := range m.file.Require {
		if r.Mod.Path == modulePath {
			return r.Mod.Version
		}
	}
	return ""
}
