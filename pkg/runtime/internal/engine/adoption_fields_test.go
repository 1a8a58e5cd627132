package engine

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestPossibleNames(t *testing.T) {
	for arn, want := range map[string][]string{
		"arn:aws:svc:here:1:orders":        {"orders"},
		"arn:aws:svc:here:1:db:orders":     {"orders", "db:orders", "db"},
		"arn:aws-cn:svc::1:thing/team/app": {"app", "team/app", "thing/team/app", "team", "thing"},
		"orders":                           nil,
	} {
		if got := possibleNames(arn); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", arn, got, want)
		}
	}
}

func TestParseAdoptionFields(t *testing.T) {
	kind := &parts.Kind{Name: "Widget", Identity: []parts.Path{"spec.name"}, Incarnation: "status.id"}
	for text, want := range map[string]AdoptionFields{
		`{"name":"a","arn":"arn:b"}`: {"spec.name": "a", parts.PathARN: "arn:b"},
		`{"id":"a"}`:                 {"spec.name": "a"},
		`{"id":"arn:b"}`:             {parts.PathARN: "arn:b"},
	} {
		if got, err := ParseAdoptionFields(kind, text); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		`{}`: "name, arn", `["a"]`: "name, arn", `{"Name":"a"}`: "name, arn",
		`{"name":1}`: "in quotes", `{"name":""}`: "not empty", `{"id":"a","name":"b"}`: "no other key",
	} {
		if _, err := ParseAdoptionFields(kind, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}
