package engine_test

import (
	"context"
	"maps"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func (o *object) Holder(context.Context, engine.Resource) (string, error) { return "", nil }

func (o *object) SaveAdoption(_ context.Context, changes map[tree.Path]tree.Value) error {
	return o.save("the adoption", func() {
		o.adoption.Marked = true
		for path, value := range changes {
			if path != "spec.tags" {
				o.desired = o.desired.With(path, value)
				continue
			}
			o.tags = map[string]string{}
			for _, key := range value.Keys() {
				o.tags[key] = value.Field(key).Text()
			}
		}
	})
}

// existing returns a world in which the first object names a resource that has every field set.
func existing(t *testing.T, v variant, seed uint64) (*world, *object, *resource) {
	w := newWorld(t, v, seed)
	o := w.objects[0]
	r := w.add(o.owner)
	for _, field := range fields {
		r.fields = r.fields.With(field.Path, tree.MustParse(pick(w, field.values)))
	}
	if w.tags {
		r.tags = map[string]string{"team": "b"}
	}
	o.adoption = engine.Adoption{Cluster: o, Fields: engine.AdoptionFields{"status.id": r.id}}
	if w.named && !w.byID {
		o.adoption.Fields = engine.AdoptionFields{"spec.name": "shared"}
	}
	o.desired = o.desired.With("spec.name", tree.Value{})
	return w, o, r
}

func (w *world) passThroughFaults(o *object) {
	for _, faulty := range []bool{true, false} {
		w.faulty = faulty
		for range 15 {
			w.pass(o)
			w.now = w.now.Add(window / 2)
		}
	}
}

// TestModelOfAdopt starts from a random spec, which adoption must replace rather than enforce.
func TestModelOfAdopt(t *testing.T) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
				w, o, r := existing(t, v, seed)
				// The model's check of a synced object takes the password for one that was sent.
				if wanted := o.desired.Get(password); wanted.Exists() {
					r.fields = r.fields.With(password, wanted)
				}
				before, hadPassword := r.fields, o.desired.Get(password).Exists()
				o.adoption.Policy = engine.Adopt
				w.kind.Updates[0].(*parts.Step).Write = w.writer("Modify", func(*resource, *call) error {
					w.failf("adopt sent an update")
					return nil
				})
				w.passThroughFaults(o)
				if o.last.Phase != engine.Synced || !r.fields.Equal(before) || len(w.resources) != 1 || o.desired.Get(password).Exists() != hadPassword {
					w.failf("spec is %s, and AWS went from %s to %s", o.desired.JSON(), before.JSON(), r.fields.JSON())
				}
				if w.tags && !maps.Equal(r.tags, map[string]string{"team": "b", parts.OwnerTag: o.owner}) {
					w.failf("the tags became %v", r.tags)
				}
			}
		})
	}
}

func TestModelOfReadOnly(t *testing.T) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
				w, o, r := existing(t, v, seed)
				o.readOnly, o.adoption.Policy = true, engine.AdoptOrCreate
				w.passThroughFaults(o)
				if o.last.Phase != engine.Synced || !o.status.Chosen.Field("size").Equal(r.fields.Get(size)) {
					w.failf("status is %s", o.statusText())
				}
				w.deleteOutside(r)
				w.passThroughFaults(o)
				if o.last.Reason != engine.ReasonNotFound || w.writes > 0 || o.status.MayExist() || o.finalized || o.status.Ownership.Usable {
					w.failf("after %d writes, status is %s", w.writes, o.statusText())
				}
			}
		})
	}
}

func TestAnOldOwnerNeverReplacesWhatItHandedOver(t *testing.T) {
	w, o := calm(t, variant{named: true, tags: true, tagsAtCreate: true}, `{"name":"shared"}`)
	w.expect(o, engine.ReasonSynced)
	r, writes := w.resources[0], w.writes
	w.now = w.now.Add(2 * window)
	for _, change := range []func(){
		func() { r.tags[parts.OwnerTag] = "new/team/app" },
		func() { delete(r.tags, parts.OwnerTag) },
		func() { w.deleteOutside(r) },
	} {
		change()
		w.restart()
		if w.expect(o, engine.ReasonNotOwned); w.writes != writes {
			t.Fatal("the old owner wrote")
		}
	}
}
