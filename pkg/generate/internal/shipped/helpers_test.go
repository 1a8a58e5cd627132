// Package shipped_test has the generator's tests that read the shipped services. They are kept together so that the
// others stay cached when a service changes.
package shipped_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderOf(service string) string { return filepath.Join(toys.Checkout(), "services", service) }

// serviceNames lists the shipped services.
func serviceNames(t *testing.T) (names []string) {
	t.Helper()
	configs, err := filepath.Glob(filepath.Join(folderOf("*"), "generator.yaml"))
	if err != nil || len(configs) == 0 {
		t.Fatalf("found no services: %v", err)
	}
	for _, file := range configs {
		names = append(names, filepath.Base(filepath.Dir(file)))
	}
	return names
}

func modelOf(t *testing.T, name string) *model.Service {
	t.Helper()
	sources, err := source.Locate(t.Context(), toys.Checkout(), name, "")
	must(t, err)
	service, err := model.Load(sources)
	must(t, err)
	return service
}

func configOf(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folderOf(name), "generator.yaml"))
	must(t, err)
	return string(text)
}

func resolved(t *testing.T, name string, cfg *config.Config) *resolve.Service {
	t.Helper()
	service, err := resolve.Resolve(modelOf(t, name), cfg)
	must(t, err)
	return service
}

// loaded keeps the shipped services by name, since each takes a while to resolve.
var loaded sync.Map

func shippedService(t *testing.T, name string) *bind.Service {
	t.Helper()
	if service, known := loaded.Load(name); known {
		return service.(*bind.Service)
	}
	cfg, err := config.Load(filepath.Join(folderOf(name), "generator.yaml"))
	must(t, err)
	service := resolved(t, name, cfg).Service
	loaded.Store(name, service)
	return service
}

func forEachShipped(t *testing.T, check func(t *testing.T, name string, service *bind.Service)) {
	for _, name := range serviceNames(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, name, shippedService(t, name))
		})
	}
}
