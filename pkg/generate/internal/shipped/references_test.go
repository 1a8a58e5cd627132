package shipped_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/published"
	"github.com/ackord/ackord/pkg/generate/internal/referring"
)

// missingReferences lists, as "<path> <service>/<Kind>", the shipped kinds that AWS publishes as the source of a field,
// and to which the field has no reference. Properties are matched by their last name, since some fields lie elsewhere.
func missingReferences(resource *published.Resource, kind *bind.Kind) []string {
	var missing []string
	api.Walk(kind.Spec, "spec", func(path string, field *api.Field) {
		if inner, _ := field.Type.Innermost(); !inner.IsText() || field.Reference != nil || resource == nil {
			return
		}
		for _, property := range resource.References {
			name := property.Path[strings.LastIndexByte(property.Path, '.')+1:]
			isNested := strings.Contains(property.Path, ".")
			if !field.Is(name) && !strings.EqualFold(field.JSON, name) || isNested != (strings.Count(path, ".") > 1) {
				continue
			}
			for _, target := range property.Targets {
				shipped, isShipped := referring.ShippedTarget(target.Type)
				if isShipped && !slices.ContainsFunc(kind.References, func(r bind.Reference) bool {
					return r.Into == field && r.Service+"/"+r.Kind == shipped.Kind
				}) {
					missing = append(missing, path+" "+shipped.Kind)
				}
			}
		}
	})
	slices.Sort(missing)
	return slices.Compact(missing)
}

func TestAFieldThatTakesAShippedKindHasAReference(t *testing.T) {
	forEachShipped(t, func(t *testing.T, name string, service *bind.Service) {
		var reasons map[string]map[string]string
		text, err := os.ReadFile(filepath.Join(folderOf(name), "testdata", "references.yaml"))
		if !errors.Is(err, fs.ErrNotExist) {
			must(t, err)
			must(t, yaml.UnmarshalStrict(text, &reasons))
		}
		index := published.Of(service.Model)
		for _, kind := range service.Kinds {
			for _, missing := range missingReferences(index.Find(kind.Name), kind) {
				if strings.TrimSpace(reasons[kind.Name][missing]) == "" {
					t.Errorf("%s lacks a reference for %s; add it, or give the reason in testdata/references.yaml",
						kind.Name, missing)
				}
				delete(reasons[kind.Name], missing)
			}
		}
		for kind, entries := range reasons {
			for entry := range entries {
				t.Errorf("testdata/references.yaml lists %s %s, which is not missing", kind, entry)
			}
		}
	})
}

func TestAMissingReferenceIsFound(t *testing.T) {
	service := shippedService(t, "sns")
	isSubscription := func(kind *bind.Kind) bool { return kind.Name == "Subscription" }
	kind := *service.Kinds[slices.IndexFunc(service.Kinds, isSubscription)]
	kind.References = slices.DeleteFunc(slices.Clone(kind.References), func(r bind.Reference) bool {
		return r.Kind == "Function"
	})
	missing := missingReferences(published.Find(service.Model, kind.Name), &kind)
	if !slices.Contains(missing, "spec.endpoint lambda/Function") {
		t.Errorf("got %v", missing)
	}
}
