package request

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// builtIn returns the values of the built-in names that a template uses. What the record has pinned comes first.
func (s substituter) builtIn(ctx context.Context, template *substitution.Template) (map[string]string, error) {
	values := map[string]string{}
	for _, use := range template.Uses {
		if !substitution.IsBuiltIn(use.Name) || values[use.Name] != "" {
			continue
		}
		switch value, err := s.builtInValue(ctx, use.Name); {
		case err != nil:
			return values, err
		case value != "":
			values[use.Name] = value
		}
	}
	return values, nil
}

func (s substituter) builtInValue(ctx context.Context, name string) (string, error) {
	if name == substitution.Region && s.Service.Global {
		return s.regionOfGlobal(ctx)
	}
	// Retaining needs no credentials.
	retains := s.request.Deletion != nil && s.request.Deletion.RetainBecause != ""
	if pinned := partOf(s.rec.Location, name); pinned != "" || retains {
		return pinned, nil
	}
	location, err := s.cluster.Location(ctx)
	return partOf(location, name), err
}

func partOf(location core.ResourceMetadata, name string) string {
	return map[string]string{
		substitution.Account: location.OwnerAccountID, substitution.Region: location.Region,
		substitution.Partition: location.Partition,
	}[name]
}

// regionOfGlobal returns the region that the object would have in a regional service, since its policies name the
// resources beside it. Once it has a resource, only its own annotation changes that.
func (s substituter) regionOfGlobal(ctx context.Context) (string, error) {
	_, stated := annotation.Lookup(s.object, annotation.Region)
	if last := s.rec.Substitutions[substitution.Region]; last != "" && !stated && s.rec.MayExist() {
		return last, nil
	}
	read := s.cluster.Namespace
	if !s.rec.MayExist() {
		read = s.cluster.LiveNamespace // The first choice is for good.
	}
	namespace, err := read(ctx)
	if err != nil {
		return "", outcome.KubernetesError("reading the namespace", err)
	}
	return placement.Subject{Object: s.object, Namespace: namespace}.Region(s.Options.Region)
}

// expandDefaults puts the built-in names' values into the administrator's defaults.
func (s substituter) expandDefaults(ctx context.Context, given defaults.Values) (defaults.Values, error) {
	template, templateFault := substitution.Parse(s.Kind, given.Fill(tree.Object()))
	values, err := s.builtIn(ctx, template)
	if err != nil {
		return nil, err
	}
	expansion, expansionFault := template.Expand(values)
	if fault := cmp.Or(templateFault, expansionFault); fault != nil {
		return nil, fmt.Errorf("%w: %w", defaults.ErrInvalid, fault)
	}
	expanded := maps.Clone(given)
	for path := range given {
		expanded[path] = expansion.Object.Get(path)
	}
	return expanded, nil
}
