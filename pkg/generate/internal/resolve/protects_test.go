package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestDataAndProtectsAreCautiousUnlessStated(t *testing.T) {
	text := edited(t, toys.Config(t), []string{"  Package:\n", "  Package:\n    protects: [spec.contents.count]\n"})
	service, err := resolvetest.Resolve(toys.Model(t), text)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		kind     string
		data     config.Data
		protects []string
	}{
		{"API", config.DataUnrecoverable, []string{"spec"}},
		{"Deployment", config.DataNone, nil},
		{"Bin", config.DataUntilEmptied, []string{"spec.capacity", "spec.policy"}},
		{"Package", config.DataUnrecoverable, []string{"spec.contents.count"}},
	} {
		kind := service.Kinds[slices.IndexFunc(service.Kinds, func(k *bind.Kind) bool { return k.Name == c.kind })]
		if kind.Data != c.data || !slices.Equal(kind.Protects, c.protects) {
			t.Errorf("%s: got %s and %q, want %s and %q", c.kind, kind.Data, kind.Protects, c.data, c.protects)
		}
	}
}

func TestFindingsSayWhenAnAnswerIsOnlyCautious(t *testing.T) {
	resolved, err := resolvetest.Resolve(toys.Model(t), toys.Config(t))
	must(t, err)
	for name, want := range map[string]string{"API": "the cautious answer", "Deployment": "generator.yaml says so"} {
		findings := resolved.Findings(resolvetest.KindIn(t, resolved, name))
		for _, topic := range []string{resolve.TopicData, resolve.TopicProtects} {
			finding := findings[slices.IndexFunc(findings, func(f resolve.Finding) bool { return f.Topic == topic })]
			if !strings.HasPrefix(finding.Why, want) {
				t.Errorf("%s, %s: the reason is %q, want %q", name, topic, finding.Why, want)
			}
		}
	}
}
