// Package generate writes a service controller from an AWS API model: model, then config, then
// resolved kinds, then files.
package generate

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/crddiff"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
)

// Options says what to generate.
type Options struct {
	// Service is an SDK package, a model folder, a service id, or ACK's name for the service.
	Service string
	// Output becomes a Go module of its own, unless it lies in a host: a checkout of Ackord, or another module
	// that requires it and is not itself one controller. It defaults to services/<service> in the host around
	// the working directory or, with no host, to the working directory.
	Output string
	// Config defaults to generator.yaml in Output, or else to the one in a host's services/<service>, or
	// with no host to the one that Ackord ships.
	Config string
	// Model replaces the default one. It is Smithy JSON, or an api-2.json or service-2.json or its folder.
	Model string
	// Shipped has the hand-written files of the services that Ackord ships: services.Files. If it is nil, none is
	// shipped, and the IAM policies lack what is known of those services.
	Shipped fs.FS
	// APIs, Controller and Release pick the parts to write.
	APIs, Controller, Release bool
	// Progress, if set, is told of each download.
	Progress io.Writer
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
	w, err := openWorkspace(options.Output, options.Progress)
	if err != nil {
		return Result{}, err
	}
	defer w.close()
	if w.own != nil && options.Output == "" {
		if err := checkWorkingDirectory(); err != nil {
			return Result{}, err
		}
	}
	if w.own == nil && len(combinedServices(w.root)) > 0 {
		return Result{}, fmt.Errorf("%s is a combined controller; write it with `ack-generate combine`", w.root)
	}
	job, err := w.prepare(ctx, options)
	if err != nil {
		return Result{}, err
	}
	request, err := job.render(ctx)
	if err != nil {
		return Result{}, err
	}
	// A chart alone needs no module.
	if w.own != nil && (options.APIs || options.Controller) {
		if err := job.makeModule(ctx, &request); err != nil {
			return Result{}, err
		}
	}
	summary, err := request.Write(job.Output)
	if err != nil {
		return Result{}, err
	}
	return newResult(job.Output, summary, job.service), nil
}

func newResult(folder string, summary output.Summary, services ...*resolve.Service) Result {
	result := Result{Output: folder, Written: len(summary.Written), Unchanged: len(summary.Unchanged), Removed: len(summary.Removed)}
	for _, service := range services {
		for _, skip := range service.Skipped {
			result.Skipped = append(result.Skipped, skip)
		}
		for _, kind := range service.Kinds {
			result.Kinds = append(result.Kinds, kind.Name)
		}
	}
	return result
}

// A job is one service, resolved and ready to render. Its Output is set.
type job struct {
	Options
	workspace *workspace
	service   *resolve.Service
	// starters holds the hand-written files that a folder outside a host starts with.
	starters output.Files
}

// prepare reads a service's model and config, and resolves its kinds.
func (w *workspace) prepare(ctx context.Context, options Options) (*job, error) {
	sources, err := w.locate(ctx, options.Service, options.Model)
	if err != nil {
		return nil, err
	}
	serviceModel, err := model.Load(sources)
	if err != nil {
		return nil, err
	}
	if options.Shipped == nil {
		options.Shipped = embed.FS{}
	}
	j, home := &job{Options: options, workspace: w}, w.home(serviceModel.Name())
	j.Service, j.Output = serviceModel.Name(), cmp.Or(options.Output, home)
	if w.own != nil {
		w.own.Controller = cmp.Or(w.own.Controller, j.Service)
	}
	var cfg *config.Config
	if w.own == nil {
		cfg, err = loadConfig(options.Config, j.Output, home)
	} else {
		cfg, err = j.starterConfig(ctx)
	}
	if err != nil {
		return nil, err
	}
	serviceModel.Alias = cmp.Or(cfg.Group, serviceModel.Alias)
	if err := checkOwnFolder(j.Output, serviceModel, cfg); err != nil {
		return nil, err
	}
	// A new folder has none, and what cannot be read is about to be replaced.
	previous, _ := crddiff.Read(j.Output)
	if cfg.TakesAllKinds() {
		cfg.Previous = previousFields(previous)
	}
	if j.service, err = resolve.Resolve(serviceModel, cfg); err == nil {
		keepPlurals(previous, j.service.Kinds)
	}
	return j, err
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
		if cfg, err := config.Load(filepath.Join(folder, configName)); !errors.Is(err, fs.ErrNotExist) {
			return cfg, err
		}
	}
	return &config.Config{}, nil
}
