package engine_test

import (
	"context"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestTheOwnerTagOfAnotherKindClaimsAndDeletesNothing(t *testing.T) {
	w, o := calm(t, variant{named: true, tags: true}, `{"name":"shared"}`)
	w.expect(o, outcome.ReasonSynced)
	w.kind.Delete.Run = func(context.Context, *call) error {
		t.Error("the other kind's resource was deleted")
		return nil
	}

	namesake := w.reapplied(o, o.name)
	w.objects[0], namesake.ofOtherKind = namesake, "the Gadget of this name"
	if w.expect(namesake, outcome.ReasonNotOwned); !strings.Contains(namesake.last.Message, "the Gadget") {
		t.Errorf("the message is %q", namesake.last.Message)
	}
	namesake.deleting, namesake.finalized = true, true
	if w.pass(namesake); namesake.last.Phase != outcome.Released {
		t.Errorf("the deletion ends in %+v", namesake.last.Outcome)
	}
}

func TestAResourceThatTakesNoTagsIsManagedUntilSpecHasSome(t *testing.T) {
	w, o := calm(t, variant{named: true, tags: true}, `{"name":"shared"}`)
	tagging, create := w.kind.Tagging, w.kind.Create.Run
	tagging.Optional = true
	tagging.Add.Run = func(_ context.Context, x *call) error {
		return parts.Invalidf("it cannot take %s", x.Desired.Get("spec.tags").JSON())
	}
	w.kind.Create.Run = func(ctx context.Context, x *call) error {
		if x.Request.Tags[parts.OwnerTag] == "" {
			t.Error("the create was not offered the owner tag")
		}
		x.Request.Tags = map[string]string{}
		return create(ctx, x)
	}
	o.tags = nil
	w.expect(o, outcome.ReasonSynced)

	o.tags = map[string]string{"team": "a"}
	if w.pass(o); !strings.Contains(o.last.Message, `it cannot take {"team":"a"}`) {
		t.Errorf("with tags in spec: %+v", o.last.Outcome)
	}
	o.tags = nil
	w.expect(o, outcome.ReasonSynced)
}
