package generate

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/standalone"
)

const configName = "generator.yaml"

// A workspace is the Go module in which a run finds models and resolves imports.
type workspace struct {
	root string
	// own is nil in a host: a module, such as a checkout, that keeps several services and its own go.mod.
	// Otherwise it is the module in folder, and root is its stage.
	own      *standalone.Module
	folder   string
	progress io.Writer
}

// openWorkspace returns the workspace for writing to a folder, which need not exist. "" is the working directory.
func openWorkspace(folder string, progress io.Writer) (*workspace, error) {
	folder = cmp.Or(folder, ".")
	root, err := hostOf(folder)
	if err != nil || root != "" {
		return &workspace{root: root}, err
	}
	return openOwnModule(folder, progress)
}

func openOwnModule(folder string, progress io.Writer) (*workspace, error) {
	own, err := standalone.Open(folder, progress)
	if err != nil {
		return nil, err
	}
	return &workspace{root: own.Stage, own: own, folder: folder, progress: progress}, nil
}

// hostOf returns the root of the host around a folder, or "". A module that is one service's controller is no host.
func hostOf(folder string) (string, error) {
	root, modulePath, err := source.Using(folder, standalone.RuntimePath)
	if root == "" || modulePath == standalone.RuntimePath {
		return root, err
	}
	if exists(filepath.Join(root, configName)) || exists(filepath.Join(root, "pkg", "resource", "service.go")) {
		return "", nil
	}
	return root, nil
}

func (w *workspace) close() {
	if w.own != nil {
		_ = w.own.Close() // A temporary folder that stays does no harm.
	}
}

// locate finds a service's sources. For a module of its own, it first downloads them.
func (w *workspace) locate(ctx context.Context, service, modelPath string) (model.Sources, error) {
	if w.own != nil {
		if err := source.Fetch(ctx, w.root, service, modelPath, w.progress); err != nil {
			return model.Sources{}, err
		}
	}
	return source.Locate(ctx, w.root, service, modelPath)
}

// home returns the folder that a service goes to unless another is named.
func (w *workspace) home(service string) string {
	if w.own != nil {
		return w.folder
	}
	return filepath.Join(w.root, "services", service)
}

// importPath returns that of a folder in the workspace.
func (w *workspace) importPath(ctx context.Context, folder string) (string, error) {
	if w.own == nil {
		_, importPath, err := source.Module(ctx, folder)
		return importPath, err
	}
	relative, err := filepath.Rel(w.folder, folder)
	return path.Join(w.own.Path(), filepath.ToSlash(relative)), err
}

// checkWorkingDirectory refuses to fill the working directory unasked, unless it is meant for a controller.
func checkWorkingDirectory() error {
	entries, err := os.ReadDir(".")
	inUse := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "go.mod"
	})
	if inUse && !exists(configName) {
		return errors.New("the working directory holds other files; name a folder for the controller with --output")
	}
	return err
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
