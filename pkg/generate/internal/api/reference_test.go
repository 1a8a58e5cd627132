package api

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/config"
)

func TestAFieldGetsAReferenceForEachKindThatItTakes(t *testing.T) {
	topic := config.Reference{Kind: "sns/Topic", Name: "topicRef"}
	for want, others := range map[string][]config.Reference{
		"targetARN targetRef topicRef": {topic},
		"needs a name":                 {{Kind: "sns/Topic"}},
		"no or of its own":             {{Kind: "Box", Name: "boxRef", Or: []config.Reference{topic}}},
		"kind must look like":          {{Kind: "sns.Topic", Name: "topicRef"}},
	} {
		field := &Field{Go: "TargetARN", JSON: "targetARN", Type: Text}
		s := &Struct{Fields: []*Field{field}}
		err := s.AddReference(field, &config.Reference{Kind: "Queue", Or: others}, "sqs", config.Pos{})
		var names []string
		for _, field := range s.Fields {
			names = append(names, field.JSON)
		}
		got := strings.Join(names, " ")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
