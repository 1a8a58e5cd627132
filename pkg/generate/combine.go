package generate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/chart"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
)

const (
	// combinedName stands where a service's name would, in the names of the binary, the chart and a new module.
	combinedName = "combined"
	mainFile     = "cmd/controller/main.go"
)

// CombineOptions says which services one controller is to run.
type CombineOptions struct {
	// Services are named as in Options. They default to those that Output runs already.
	Services []string
	// Output becomes a Go module with each service in services/<service>. Below the root of a host it gets
	// only the main and the chart, for the host's own services.
	Output string
	// Shipped is as in Options.
	Shipped fs.FS
	// Progress, if set, is told of each download.
	Progress io.Writer
}

// Combine writes one main and one chart for several services. If it fails, the output folder is as it was.
func Combine(ctx context.Context, options CombineOptions) (Result, error) {
	if options.Output == "" {
		return Result{}, errors.New("name a folder for the controller with --output")
	}
	if exists(filepath.Join(options.Output, configName)) || exists(filepath.Join(options.Output, "pkg", "resource")) {
		return Result{}, fmt.Errorf("%s holds the controller of one service; choose another folder", options.Output)
	}
	open := openWorkspace
	if exists(filepath.Join(options.Output, "go.mod")) {
		open = openOwnModule
	}
	w, err := open(options.Output, options.Progress)
	if err != nil {
		return Result{}, err
	}
	defer w.close()
	if w.own != nil {
		w.own.Controller = combinedName
	}
	jobs, err := w.prepareEach(ctx, options)
	if err != nil {
		return Result{}, err
	}
	request, err := w.renderCombined(ctx, jobs)
	if err != nil {
		return Result{}, err
	}
	summary, err := request.Write(options.Output)
	if err != nil {
		return Result{}, err
	}
	var services []*resolve.Service
	for _, j := range jobs {
		services = append(services, j.service)
	}
	return newResult(options.Output, summary, services...), nil
}

var serviceImport = regexp.MustCompile(`(\w+)resource "[^"]*/pkg/resource"`)

// combinedServices lists the services that a folder's main runs, if Combine wrote it.
func combinedServices(folder string) []string {
	text, _ := os.ReadFile(filepath.Join(folder, mainFile)) // With no main, there are no services.
	if !bytes.Contains(text, []byte(output.Marker)) {
		return nil
	}
	var services []string
	for _, match := range serviceImport.FindAllSubmatch(text, -1) {
		services = append(services, string(match[1]))
	}
	return services
}

// prepareEach returns a job for each distinct service, in order of name.
func (w *workspace) prepareEach(ctx context.Context, options CombineOptions) ([]*job, error) {
	names := options.Services
	if len(names) == 0 {
		names = combinedServices(options.Output)
	}
	packages := map[string]bool{}
	for _, name := range names {
		sources, err := w.locate(ctx, name, "")
		if err != nil {
			return nil, err
		}
		packages[sources.Name()] = true
	}
	if len(packages) < 2 {
		return nil, errors.New("name two or more services, as in: ack-generate combine sqs ecr --output controller")
	}
	var jobs []*job
	for _, service := range slices.Sorted(maps.Keys(packages)) {
		folder := w.home(service)
		if w.own != nil {
			folder = filepath.Join(w.folder, "services", service)
		} else if !exists(filepath.Join(folder, "pkg", "resource", "service.go")) {
			return nil, fmt.Errorf("%s holds no controller; run `ack-generate all %s` first", folder, service)
		}
		j, err := w.prepare(ctx, Options{
			Service: service, Output: folder, Shipped: options.Shipped, APIs: true, Controller: true, Release: true,
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", service, err)
		}
		for _, other := range jobs {
			if name := j.service.Model.Name(); name == other.service.Model.Name() {
				return nil, fmt.Errorf("%s and %s both have the group %s", other.Service, service, render.Group(name))
			}
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}

func (w *workspace) renderCombined(ctx context.Context, jobs []*job) (output.Request, error) {
	request := output.NewRequest(output.Files{}, []string{"cmd/controller", "helm"})
	var inputs []chart.Input
	importPaths, crds := map[string]string{}, map[string][]byte{}
	for _, j := range jobs {
		own, err := j.render(ctx)
		if err == nil && w.own != nil {
			err = j.addStarters(&own)
			request.Include(path.Join("services", j.Service), own)
		}
		if err == nil {
			importPaths[j.Service], err = w.importPath(ctx, j.Output)
		}
		if err != nil {
			return request, fmt.Errorf("%s: %w", j.Service, err)
		}
		for name, text := range own.Generated {
			if strings.HasPrefix(name, "helm/crds/") {
				crds[strings.TrimPrefix(name, "helm/")] = text
			}
		}
		inputs = append(inputs, chartInput(j.service.Service))
	}
	helm, err := chart.RenderCombined(combinedName, inputs)
	if err != nil {
		return request, err
	}
	maps.Copy(helm, crds)
	if helm, err = chart.FitRelease(helm); err != nil {
		return request, err
	}
	request.Include("helm", output.Request{Generated: helm})
	if request.Generated[mainFile], err = render.CombinedMain(importPaths); err != nil || w.own == nil {
		return request, err
	}
	return request, w.own.Complete(ctx, &request, []string{"combine", "--output", "."})
}
