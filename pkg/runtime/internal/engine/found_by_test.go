package engine

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestASearchWaitsForTheValuesThatItGoesBy(t *testing.T) {
	held := []tree.Path{"spec.shelf"}
	for _, bound := range []bool{false, true} {
		p := &pass{
			Engine: &Engine{kind: &parts.Kind{FoundBy: held}}, rec: &record.Record{}, req: &request.Request{},
			spec: request.Spec{Held: held},
		}
		p.rec.Bound = bound
		// A resource that has been found is read by its id.
		if err := p.checkIdentity(); (err == nil) != bound || err != nil && outcome.IsInvalid(err) {
			t.Errorf("bound is %t, and the error %v", bound, err)
		}
	}
}
