// Package imports_test tests ackord import and ackord orphans.
package imports_test

import (
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
	all "github.com/ackord/ackord/services"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/shipped"
)

var services = all.All()

func TestMain(m *testing.M) { suite.Main(m, shipped.Fakes...) }

func simulate(t *testing.T, names ...string) *suite.Simulation {
	t.Helper()
	return suite.Simulate(t, slices.DeleteFunc(slices.Clone(services), func(service parts.Service) bool {
		return !slices.Contains(names, service.Name)
	})...)
}

func TestEveryShippedKindCanBeListed(t *testing.T) {
	if len(services) != len(shipped.Fakes) {
		t.Errorf("%d services are shipped, and %d have a fake", len(services), len(shipped.Fakes))
	}
	for _, service := range services {
		for _, kind := range service.Kinds {
			if kind.List == nil {
				t.Errorf("%s %s has no list; set inventory in its generator.yaml", service.Name, kind.Name)
			}
		}
	}
}
