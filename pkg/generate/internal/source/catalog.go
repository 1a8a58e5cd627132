package source

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

const modelsModule = "github.com/aws/aws-sdk-go"

// catalog lists the default models, in order of folder.
type catalog []entry

type entry struct {
	folder, pkg, file string
	// alias is ACK's name, if the service was asked for by that.
	alias string
}

// catalogs holds those that were read, by the folder of the pinned module, which does not change.
var catalogs sync.Map

func readCatalog(ctx context.Context, mod *goModule) (catalog, error) {
	dir, err := mod.dependencyDir(ctx, modelsModule)
	if err != nil {
		return nil, err
	}
	read, _ := catalogs.LoadOrStore(dir, sync.OnceValues(func() (catalog, error) {
		return catalogIn(filepath.Join(dir, "models", "apis"))
	}))
	c, err := read.(func() (catalog, error))()
	return slices.Clone(c), err
}

func catalogIn(dir string) (catalog, error) {
	folders, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var c catalog
	for _, folder := range folders {
		file := model.FileIn(filepath.Join(dir, folder.Name()))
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
	file := model.FileIn(modelPath)
	if file == "" {
		return "", fmt.Errorf("%s holds no api-2.json or service-2.json; for a Smithy model, name the file", modelPath)
	}
	return file, nil
}
