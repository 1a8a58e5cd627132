// Package resolvetest lets tests resolve a config and look at the result.
package resolvetest

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/check"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// Resolve resolves the text of a generator.yaml.
func Resolve(service *model.Service, text string) (*resolve.Service, error) {
	cfg, err := config.Parse("generator.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return resolve.Resolve(service, cfg)
}

// KindOf resolves the text of a generator.yaml, and returns one kind.
func KindOf(t *testing.T, service *model.Service, text, name string) *bind.Kind {
	t.Helper()
	resolved, err := Resolve(service, text)
	if err != nil {
		t.Fatal(err)
	}
	return KindIn(t, resolved, name)
}

// KindIn returns a kind, which must be there.
func KindIn(t *testing.T, resolved *resolve.Service, name string) *bind.Kind {
	t.Helper()
	index := slices.IndexFunc(resolved.Kinds, func(kind *bind.Kind) bool { return kind.Name == name })
	if index < 0 {
		t.Fatalf("no %s: %v", name, resolved.Skipped)
	}
	return resolved.Kinds[index]
}

// ControllerOf returns the text of each of a controller's files.
func ControllerOf(t *testing.T, service *bind.Service) map[string]string {
	t.Helper()
	files, err := render.Controller(service, toys.Import)
	must(t, err)
	texts := map[string]string{}
	for name, text := range files {
		texts[name] = string(text)
	}
	return texts
}

// WantRoundTrip binds the printed config both as it stands and through inference, which must have nothing to add.
func WantRoundTrip(t *testing.T, resolved *resolve.Service) {
	t.Helper()
	want := ControllerOf(t, resolved.Service)
	cfg, err := config.Parse("printed.yaml", []byte(yamlOf(t, resolved)))
	must(t, err)
	bound, err := bind.Bind(resolved.Model, cfg)
	must(t, err)
	must(t, check.Service(bound))
	if diff := cmp.Diff(want, ControllerOf(t, bound)); diff != "" {
		t.Errorf("without inference:\n%s", diff)
	}
	again, err := resolve.Resolve(resolved.Model, cfg)
	must(t, err)
	if diff := cmp.Diff(want, ControllerOf(t, again.Service)); diff != "" {
		t.Errorf("with inference:\n%s", diff)
	}
}

func yamlOf(t *testing.T, resolved *resolve.Service) string {
	t.Helper()
	text, err := resolved.Inferred.YAML()
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
