// Package generate writes a service controller from an AWS API model: model, then config, then
// resolved kinds, then files.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/source"
)

// Options says what to generate. The working directory must lie in a Go module that pins the
// AWS SDK and this runtime.
type Options struct {
	// Service is an SDK package, a model folder or a service id.
	Service string
	// Output defaults to services/<service> in the module.
	Output string
	// Config defaults to generator.yaml in Output or else in services/<service>, if there is one.
	Config string
	// Model replaces the default api-2.json.
	Model string
	// APIs, Controller and Release pick the parts to write.
	APIs, Controller, Release bool
}

// Result says what a run did.
type Result struct {
	Output string
	Kinds  []string
	// Skipped says why each kind that could not be inferred was left out.
	Skipped                     []error
	Written, Unchanged, Removed int
}

// Run generates a service. If it fails, the output folder is as it was.
func Run(ctx context.Context, options Options) (Result, error) {
	root, _, err := source.Module(ctx, ".")
	if err != nil {
		return Result{}, err
	}
	sources, err := source.Locate(ctx, root, options.Service, options.Model)
	if err != nil {
		return Result{}, err
	}
	serviceModel, err := model.Load(sources)
	if err != nil {
		return Result{}, err
	}
	home := filepath.Join(root, "services", serviceModel.Package)
	options.Output = cmp.Or(options.Output, home)
	if err := checkOwnFolder(options.Output, serviceModel.Package); err != nil {
		return Result{}, err
	}
	cfg, err := loadConfig(options.Config, options.Output, home)
	if err != nil {
		return Result{}, err
	}
	service, err := resolve.Resolve(serviceModel, cfg)
	if err != nil {
		return Result{}, err
	}
	files, owned, err := renderParts(ctx, root, service, options)
	if err != nil {
		return Result{}, err
	}
	summary, err := output.Write(options.Output, files, owned)
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Output:  options.Output,
		Written: len(summary.Written), Unchanged: len(summary.Unchanged), Removed: len(summary.Removed),
	}
	for _, skip := range service.Skipped {
		result.Skipped = append(result.Skipped, skip)
	}
	for _, kind := range service.Kinds {
		result.Kinds = append(result.Kinds, kind.Name)
	}
	return result, nil
}

// checkOwnFolder refuses another service's folder, whose generated files would be removed as stale.
func checkOwnFolder(folder, service string) error {
	crds, _ := fs.Glob(os.DirFS(folder), "helm/crds/*"+render.Group("")+"_*.yaml") // The pattern is well formed.
	for _, crd := range crds {
		if other, _, _ := strings.Cut(path.Base(crd), "."); other != service {
			return fmt.Errorf("%s holds the controller of %s; choose another folder for %s", folder, other, service)
		}
	}
	return nil
}

// loadConfig reads the named config, or else the first generator.yaml in the folders.
func loadConfig(named string, folders ...string) (*config.Config, error) {
	if named != "" {
		cfg, err := config.Load(named)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("reading the config: %w", err)
		}
		return cfg, err
	}
	for _, folder := range folders {
		if cfg, err := config.Load(filepath.Join(folder, "generator.yaml")); !errors.Is(err, fs.ErrNotExist) {
			return cfg, err
		}
	}
	return &config.Config{}, nil
}
