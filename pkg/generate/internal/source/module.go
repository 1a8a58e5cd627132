package source

import (
	"context"
	"errors"
	"fmt"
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

type goModule struct {
	root string
	file *modfile.File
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
				return nil, fmt.Errorf("%s is not inside a Go module: there is no go.mod in it or above it; ack-generate works inside a checkout of Ackord", dir)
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

func (m *goModule) pins(modulePath string) bool {
	for _, r := range m.file.Require {
		if r.Mod.Path == modulePath {
			return true
		}
	}
	return false
}
