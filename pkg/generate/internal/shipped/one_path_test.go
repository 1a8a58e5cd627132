package shipped_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
)

// eachShipped runs a test with the model and the generator.yaml of each shipped service. A short run takes one.
func eachShipped(t *testing.T, test func(t *testing.T, service *model.Service, text string)) {
	for _, name := range serviceNames(t) {
		if testing.Short() && name != "dynamodb" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, modelOf(t, name), configOf(t, name))
		})
	}
}

func TestShippedServicesTakeOnePath(t *testing.T) {
	eachShipped(t, func(t *testing.T, service *model.Service, text string) {
		resolved, err := resolvetest.Resolve(service, text)
		must(t, err)
		t.Run("the printed config gives the same controller", func(t *testing.T) { resolvetest.WantRoundTrip(t, resolved) })
		t.Run("infer takes nothing away", func(t *testing.T) {
			cfg, err := config.Parse("generator.yaml", []byte(text+"\ninfer: true\n"))
			must(t, err)
			// The service's folder has its CRDs.
			cfg.Previous = map[string][]string{}
			for _, kind := range resolved.Kinds {
				cfg.Previous[kind.Name] = slices.Collect(maps.Keys(kind.Fields.SpecPaths()))
			}
			all, err := resolve.Resolve(service, cfg)
			must(t, err)
			for _, kind := range resolved.Kinds {
				have := outline(resolvetest.KindIn(t, all, kind.Name))
				for _, line := range outline(kind) {
					if !slices.Contains(have, line) {
						t.Errorf("%s has lost %s", kind.Name, line)
					}
				}
			}
		})
		t.Run("no kind is in doubt", func(t *testing.T) {
			for _, kind := range resolved.Kinds {
				for _, finding := range resolved.Findings(kind) {
					if finding.Topic == resolve.TopicDoubt {
						t.Errorf("%s: %s", kind.Name, finding.Result)
					}
				}
			}
		})
	})
}

// outline lists a kind's identity, fields and calls.
func outline(kind *bind.Kind) []string {
	lines := []string{fmt.Sprint("the identity ", kind.Identity)}
	note := func(path string, field *api.Field) {
		lines = append(lines, fmt.Sprint(path, " of kind ", field.Type.Kind))
	}
	api.Walk(kind.Spec, "spec", note)
	api.Walk(kind.Status, "status", note)
	for _, binding := range kind.Bindings() {
		for _, mapping := range slices.Concat(binding.Inputs, binding.Outputs) {
			lines = append(lines, fmt.Sprintf("%s in %s as %s", mapping.Place, binding.Name(), mapping.SDK))
		}
	}
	return lines
}
