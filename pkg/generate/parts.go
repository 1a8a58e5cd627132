package generate

import (
	"context"
	"maps"
	"strings"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/chart"
	"github.com/ackord/ackord/pkg/generate/internal/crds"
	"github.com/ackord/ackord/pkg/generate/internal/iampolicy"
	"github.com/ackord/ackord/pkg/generate/internal/kube"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/names"
)

// render returns the files of the chosen parts.
func (j *job) render(ctx context.Context) (output.Request, error) {
	files, owned, err := j.renderParts(ctx)
	return output.NewRequest(files, owned), err
}

// renderParts returns the files of the chosen parts, and the folders that those parts own.
func (j *job) renderParts(ctx context.Context) (output.Files, []string, error) {
	w, service, options := j.workspace, j.service, j.Options
	// This comes first, and for every part, because it may leave kinds out.
	derived, err := crds.Build(ctx, kube.NewGenerator(w.root), service)
	if err != nil {
		return nil, nil, err
	}
	files := output.Files{}
	var owned []string
	add := func(folder string, contents map[string][]byte) {
		for name, content := range contents {
			files[folder+name] = content
		}
	}
	if options.Controller {
		importPath, err := w.importPath(ctx, options.Output)
		if err != nil {
			return nil, nil, err
		}
		controller, err := render.Controller(service.Service, importPath)
		if err != nil {
			return nil, nil, err
		}
		add("", controller)
		// The hooks that a new folder starts with make calls too.
		unwritten := output.Request{Generated: controller, Once: j.starters}.All()
		fromCalls, err := renderFromCalls(j.Shipped, service.Service, options.Output, importPath, unwritten)
		if err != nil {
			return nil, nil, err
		}
		add("", fromCalls)
		owned = append(owned, "pkg/resource", render.InventoryFolder, "cmd/controller", "cmd/webhook-lambda", iampolicy.Folder)
	}
	if !options.APIs && !options.Release {
		return files, owned, nil
	}
	if options.APIs {
		add("apis/v1alpha1/", derived.Go)
		files["API.md"] = render.Reference(service.Service, service.Shortfalls())
		owned = append(owned, "apis")
	}
	helm, err := chart.Render(chartInput(service.Service))
	if err != nil {
		return nil, nil, err
	}
	// The CRDs go with the types and with the chart, so that neither is ever out of step with them.
	add("helm/crds/", derived.CRDs)
	if options.Release {
		owned = append(owned, "helm")
	} else {
		owned = append(owned, "helm/crds")
		maps.DeleteFunc(helm, func(name string, _ []byte) bool { return !strings.HasPrefix(name, "crds/") })
	}
	add("helm/", helm)
	return files, owned, nil
}

func chartInput(service *bind.Service) chart.Input {
	input := chart.Input{Service: service.Model.Name(), Title: service.Model.Title, Group: render.Group(service.Model.Name()), Version: version.Release}
	for _, kind := range service.Kinds {
		input.Plurals = append(input.Plurals, kind.Plural)
		for _, policy := range kind.Policies {
			input.Secrets = input.Secrets || policy.Field.Type.IsSecret()
		}
		if connection := kind.Connection; connection != nil {
			input.Services = input.Services || connection.Details["host"] != ""
			input.ServiceAccounts = input.ServiceAccounts || connection.ServiceAccountAnnotation != ""
		}
		for _, reference := range kind.References {
			input.References = append(input.References, chart.Reference{Group: render.Group(reference.Service), Plural: names.Plural(reference.Kind)})
		}
	}
	for _, kind := range catalog.Shipped() {
		input.Others = append(input.Others, chart.Reference{Group: render.Group(kind.Service), Plural: kind.Plural})
	}
	return input
}
