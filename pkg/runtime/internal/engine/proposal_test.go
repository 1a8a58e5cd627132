package engine_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var tagged = variant{named: true, tags: true, tagsAtCreate: true}

func deny(context.Context, engine.Target, *engine.Proposal) *engine.Outcome {
	return new(engine.Stop(engine.Terminal, "Denied", "no"))
}

func (o *object) set(path tree.Path, value string) {
	o.desired, o.everSet[path] = o.desired.With(path, tree.MustParse(value)), true
}

// wantWithheld requires a pass to write nothing, and to propose the changes, each as "operation field from to".
func (w *world) wantWithheld(o *object, action string, changes ...string) {
	w.t.Helper()
	writes := w.writes
	if w.pass(o); w.writes != writes || o.last.Withheld == nil {
		w.t.Fatalf("%d writes, and the outcome %+v", w.writes-writes, o.last)
	}
	var got []string
	for _, c := range o.last.Withheld.Changes {
		got = append(got, fmt.Sprintf("%s %s %s %s", c.Operation, c.Field, c.From.JSON(), c.To.JSON()))
	}
	if o.last.Withheld.Action != action || !slices.Equal(got, changes) {
		w.t.Fatalf("got %s:\n%s\nwant %s:\n%s", o.last.Withheld.Action, strings.Join(got, "\n"), action, strings.Join(changes, "\n"))
	}
}

func TestPreviewOfALife(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared","size":2,"password":"hunter2","mode":"fast","members":["a"],"routes":[{"to":"a","via":"x"}]}`)
	o.preview, o.tags = true, map[string]string{"team": "a"}
	w.wantWithheld(o, engine.ActionCreate,
		`Create spec.name null "shared"`, `Create spec.password null "[hidden]"`, `Create spec.routes null [{"to":"a","via":"x"}]`, `Create spec.size null 2`,
		`Create spec.tags["services.k8s.aws:owner"] null "first"`, `Create spec.tags["team"] null "a"`,
		`Modify spec.mode null "fast"`, `Add spec.members spec.members[] null "a"`)
	if o.finalized || o.status.MayExist() {
		t.Fatalf("a preview left the finalizer (%t) or a claim: %s", o.finalized, o.statusText())
	}
	o.preview = false
	w.expect(o, engine.ReasonSynced)

	o.preview, o.tags = true, map[string]string{"cost": "1"}
	o.set(size, `null`)
	o.set(password, `"swordfish"`)
	o.set(members, `["c","b"]`)
	o.set(routes, `[{"to":"a","via":"y"}]`)
	w.wantWithheld(o, engine.ActionUpdate,
		`Untag spec.tags["team"] "a" null`, `Tag spec.tags["cost"] null "1"`, `Modify spec.password null "[hidden]"`, `Modify spec.size 2 1`,
		`Add spec.members spec.members[] null "c"`, `Add spec.members spec.members[] null "b"`, `Remove spec.members spec.members[] "a" null`,
		`Change spec.routes spec.routes[] {"to":"a","via":"x"} {"to":"a","via":"y"}`)

	o.deleting = true
	w.wantWithheld(o, engine.ActionDelete, `Remove spec.members spec.members[] "a" null`, `Delete  null null`)
}

// A random edit that is held back leaves no trace, and then takes the operations that were proposed.
func TestWhatIsWithheldIsWhatIsLaterSent(t *testing.T) {
	for seed := range uint64(60) {
		w := newWorld(t, variants[seed%uint64(len(variants))], seed)
		w.objects = w.objects[:1]
		o := w.objects[0]
		w.settle()
		w.edit(o, 4)
		if o.preview = seed%2 == 0; !o.preview {
			o.gate = deny
		}
		before, annotation := stored(&o.status), o.annotation
		w.operations = nil
		if w.pass(o); o.last.Withheld == nil {
			continue
		}
		if len(w.operations) > 0 || !reflect.DeepEqual(o.status.Record, before.Record) || !slices.Equal(o.annotation.Fields, annotation.Fields) {
			w.failf("sent %q, and the record went from %v to %v", w.operations, before.Record, o.status.Record)
		}
		var proposed []string
		for _, change := range o.last.Withheld.Changes {
			proposed = append(proposed, change.Operation)
		}
		o.preview, o.gate = false, nil
		if w.settle(); !slices.Equal(slices.Compact(proposed), slices.Compact(w.operations)) {
			w.failf("proposed %q, and sent %q", proposed, w.operations)
		}
	}
}

func TestPreviewedFieldThatIsTakenBackIsNotReset(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared"}`)
	w.expect(o, engine.ReasonSynced)
	w.resources[0].fields = w.resources[0].fields.With(size, tree.MustParse("3"))
	o.preview = true
	o.set(size, "3")
	w.expect(o, engine.ReasonSynced)
	o.preview, w.operations = false, nil
	o.set(size, "null")
	if w.expect(o, engine.ReasonSynced); len(w.operations) > 0 {
		t.Errorf("sent %q", w.operations)
	}
}

func TestPreviewClaimsNothing(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared"}`)
	r := w.add(o.owner)
	r.fields, r.tags = r.fields.With(size, tree.MustParse("3")), map[string]string{}
	o.preview, o.tags = true, nil
	o.set(size, "2")

	o.adoption = engine.Adoption{Policy: engine.AdoptOrCreate, Cluster: o}
	w.wantWithheld(o, engine.ActionAdopt, `Tag spec.tags["services.k8s.aws:owner"] null "first"`, `Modify spec.size 3 2`)
	o.adoption.Policy = engine.Adopt
	w.wantWithheld(o, engine.ActionAdopt, `FillSpec spec.size 2 3`, `Tag spec.tags["services.k8s.aws:owner"] null "first"`)
	if len(o.last.Events) > 0 {
		t.Errorf("events: %v", o.last.Events)
	}
	// As an earlier object of the same name would have left it.
	o.adoption, r.tags[parts.OwnerTag] = engine.Adoption{}, o.owner
	w.wantWithheld(o, engine.ActionAdopt, `Modify spec.size 3 2`)
	if o.finalized || o.adoption.Marked || o.status.MayExist() || o.desired.Get(size).Text() != "2" {
		t.Errorf("a preview left its mark: %+v", o)
	}
}

func TestGateIsAskedBeforeEveryWrite(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared","password":"hunter2","members":["a"]}`)
	var asked []string
	o.gate = func(_ context.Context, _ engine.Target, p *engine.Proposal) *engine.Outcome {
		if got := p.Desired.Field("password").Text(); got != plan.Hidden {
			t.Errorf("the gate saw the password %q", got)
		}
		asked = append(asked, fmt.Sprint(p.Action, " after ", len(w.operations)))
		return nil
	}
	w.expect(o, engine.ReasonSynced)
	w.expect(o, engine.ReasonSynced)
	o.deleting = true
	if w.pass(o); !o.gone || !slices.Equal(asked, []string{"create after 0", "update after 1", "delete after 2"}) {
		t.Errorf("asked %q around %q", asked, w.operations)
	}
}

func TestRefusedDeleteKeepsTheProtection(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared","mode":"slow"}`)
	w.kind.Updates[0].(*parts.Step).WhileDeleting = true
	w.expect(o, engine.ReasonSynced)
	o.set(mode, `"fast"`)
	o.deleting, o.gate = true, deny
	w.wantWithheld(o, engine.ActionDelete, `Modify spec.mode "slow" "fast"`, `Delete  null null`)
}

func denying(action string) engine.Gate {
	return func(ctx context.Context, target engine.Target, p *engine.Proposal) *engine.Outcome {
		if p.Action != action {
			return nil
		}
		return deny(ctx, target, p)
	}
}

func TestDeletingDoesNotSendADeniedEdit(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared","mode":"slow"}`)
	w.kind.Updates[0].(*parts.Step).WhileDeleting = true
	w.expect(o, engine.ReasonSynced)
	o.set(mode, `"fast"`)
	o.deleting, o.gate = true, denying(engine.ActionUpdate)
	w.wantWithheld(o, engine.ActionUpdate, `Modify spec.mode "slow" "fast"`)
}

func TestGateIsAskedBeforeTheOwnerTagBinds(t *testing.T) {
	w, o := calm(t, tagged, `{"name":"shared"}`)
	w.add(o.owner).tags = map[string]string{parts.OwnerTag: o.owner}
	o.gate = denying(engine.ActionAdopt)
	if w.wantWithheld(o, engine.ActionAdopt); o.finalized || o.status.MayExist() {
		t.Errorf("a denied adoption left the finalizer (%t) or a claim: %s", o.finalized, o.statusText())
	}
	o.gate = denying(engine.ActionCreate)
	w.expect(o, engine.ReasonSynced)
}

func TestRequestSendsAnIneffectiveWriteOnceMore(t *testing.T) {
	w, o := calm(t, variant{named: true}, `{"name":"shared","mode":"fast"}`)
	sends := 0
	w.kind.Updates[0].(*parts.Step).Write.Run = func(context.Context, *call) error { sends++; return nil }
	for want, request := range []string{"", "now"} {
		o.request = request
		for range 5 {
			w.pass(o)
			w.now = w.now.Add(window)
		}
		if sends != 2+want {
			t.Errorf("sent %d times, want %d", sends, 2+want)
		}
	}
}
