package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

const (
	modelsModule  = "github.com/aws/aws-sdk-go"
	modelFileName = "api-2.json"
)

// catalog lists the default models, in order of folder.
type catalog []entry

type entry struct {
	folder, pkg, file string
}

func readCatalog(ctx context.Context, mod *goModule) (catalog, error) {
	dir, err := mod.dependencyDir(ctx, modelsModule)
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, "models", "apis")
	folders, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var c catalog
	for _, folder := range folders {
		file := newestModel(filepath.Join(dir, folder.Name()))
		if file == "" {
			continue
		}
		id, err := model.ServiceID(file)
		if err != nil {
			return nil, err
		}
		c = append(c, entry{folder: folder.Name(), pkg: model.PackageName(id), file: file})
	}
	return c, nil
}

// newestModel returns <dir>/<date>/api-2.json for the latest date, or "".
func newestModel(dir string) string {
	matches, _ := fs.Glob(os.DirFS(dir), path.Join("*", modelFileName)) // The pattern is well formed.
	if len(matches) == 0 {
		return ""
	}
	return filepath.Join(dir, slices.Max(matches))
}

// find prefers an SDK package, which is also what a service id comes to, over a folder.
func (c catalog) find(service string) (entry, bool) {
	name := model.PackageName(service)
	i := slices.IndexFunc(c, func(e entry) bool { return e.pkg == name })
	if i < 0 {
		i = slices.IndexFunc(c, func(e entry) bool { return model.PackageName(e.folder) == name })
	}
	if i < 0 {
		return entry{}, false
	}
	return c[i], true
}

func (c catalog) names() []string {
	var names []string
	for _, e := range c {
		names = append(names, e.pkg, e.folder)
	}
	return names
}

// modelIn returns the model that a path given by the user stands for.
func modelIn(modelPath string) (string, error) {
	info, err := os.Stat(modelPath)
	if err != nil {
		return "", fmt.Errorf("reading the model: %w", err)
	}
	if !info.IsDir() {
		return modelPath, nil
	}
	file := filepath.Join(modelPath, modelFileName)
	if _, err := os.Stat(file); err == nil {
		return file, nil
	}
	if file = newestModel(modelPath); file == "" {
		return "", fmt.Errorf("%s holds no %s", modelPath, modelFileName)
	}
	return file, nil
}
