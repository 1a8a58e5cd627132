package engine_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var (
	firstSeed = flag.Uint64("model.seed", 1, "the first seed of TestModel")
	seeds     = flag.Uint64("model.seeds", 60, "how many seeds TestModel tries on each kind; a tenth of that with -short")
)

func seedCount() uint64 {
	if testing.Short() {
		return max(*seeds/10, 1)
	}
	return *seeds
}

// TestModel runs two objects against an in-memory AWS through random edits, outside changes,
// faults and crashes, then lets them settle and deletes them.
func TestModel(t *testing.T) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			t.Parallel()
			for seed := *firstSeed; seed < *firstSeed+seedCount(); seed++ {
				w := newWorld(t, v, seed)
				for range 2 {
					w.faulty = true
					for range 60 {
						w.randomEvent()
						w.removeAmbiguous()
					}
					w.faulty = false
					w.settle()
					w.checkIdle()
				}
				for _, o := range w.objects {
					o.deleting = true
				}
				w.settle()
			}
		})
	}
}

type world struct {
	variant
	t       *testing.T
	seed    uint64
	rand    *rand.Rand
	now     time.Time
	faulty  bool
	history []func() string

	resources  []*resource
	tokens     map[string]spentToken
	writes     int
	operations []string

	data              parts.Data
	started           []modelTask
	clusterID, region string
	// made counts the objects there have been.
	made    int
	kind    *parts.Kind
	engine  *engine.Engine
	objects []*object
	current *object
	// reserve, if set, stands for the wait under a rate limit.
	reserve func() error
}

func newWorld(t *testing.T, v variant, seed uint64) *world {
	w := &world{variant: v, t: t, seed: seed, rand: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(1e9, 0), tokens: map[string]spentToken{}}
	if w.data = parts.DataNone; v.store {
		w.data = parts.DataRecoverable
	}
	w.kind, w.clusterID, w.region = w.newKind(), "cluster", "here"
	w.objects = []*object{w.newObject("first"), w.newObject("rival")}
	w.restart()
	return w
}

func (w *world) newObject(name string) *object {
	w.made++
	o := &object{
		w: w, name: name, line: fmt.Sprint(name, "-", w.made), uid: fmt.Sprint("uid-", w.made),
		desired: tree.MustParse(`{"spec":{}}`), annotations: map[string]string{}, everSet: map[tree.Path]bool{},
	}
	if w.named {
		o.desired = o.desired.With("spec.name", tree.String("shared"))
	}
	if w.alternative && w.seed%2 == 0 {
		o.desired = o.desired.With(source, tree.String("backup"))
	}
	if w.foundBy {
		o.desired = o.desired.With(label, tree.String(o.line))
	}
	w.edit(o, w.rand.IntN(8))
	return o
}

// logf formats only if the history is printed, so its arguments must not change afterwards.
func (w *world) logf(format string, args ...any) {
	at := w.now.Sub(time.Unix(1e9, 0))
	w.history = append(w.history, func() string { return fmt.Sprintf("%6.0fs ", at.Seconds()) + fmt.Sprintf(format, args...) })
}

type jsonOf tree.Value

func (v jsonOf) String() string { return tree.Value(v).JSON() }

func (w *world) failf(format string, args ...any) {
	var lines []string
	for _, line := range w.history {
		lines = append(lines, line())
	}
	w.t.Fatalf("%s\nFAULT: %s\nrepeat with -model.seed=%d -model.seeds=1", strings.Join(lines, "\n"), fmt.Sprintf(format, args...), w.seed)
}

func (w *world) chance(probability float64) bool { return w.faulty && w.rand.Float64() < probability }

func pick[T any](w *world, choices []T) T { return choices[w.rand.IntN(len(choices))] }

type crash struct{}

func (w *world) mayCrash(when string) {
	if w.chance(0.02) {
		w.logf("    crash %s", when)
		panic(crash{})
	}
}

func (w *world) restart() {
	w.engine = engine.New(w.kind, engine.Config{Now: func() time.Time { return w.now }})
	for _, o := range w.objects {
		o.memory, o.unsaved = engine.Memory{}, nil
	}
}

func (w *world) randomEvent() {
	which := w.rand.IntN(len(w.objects))
	o, live := w.objects[which], w.live()
	switch roll := w.rand.IntN(100); {
	case o.gone:
		w.objects[which] = w.newObject(o.name)
	case roll < 52:
		w.pass(o)
	case roll < 66:
		w.now = w.now.Add(time.Duration(w.rand.Int64N(int64(window * 3 / 2))))
	case roll < 84:
		w.awaitFreshReads()
		w.edit(o, 1+w.rand.IntN(4))
	case roll < 90 && len(live) > 0:
		w.awaitFreshReads()
		w.changeOutside(pick(w, live))
	case roll < 93 && len(live) > 0:
		w.deleteOutside(pick(w, live))
	case roll < 96 && (!w.named || len(live) == 0):
		r := w.add("a stranger")
		// Without a tag of its own, nothing would tell it from what a create that succeeds on it has made.
		if r.visibleAt = w.lag(); w.upsert {
			r.tags = map[string]string{"foreign": "kept"}
		}
		w.logf("a stranger creates %s", r.id)
	case roll < 98:
		w.followAdvice(o)
	default:
		w.logf("%s is deleted", o.name)
		o.deleting = true
	}
}

// awaitFreshReads keeps edits out of the time in which reads lag behind an update. A stale read
// that happens to match the edited spec cannot be told from a fresh one.
func (w *world) awaitFreshReads() {
	for _, r := range w.resources {
		if r.freshAt.After(w.now) {
			w.now = r.freshAt
		}
	}
}

func (w *world) edit(o *object, count int) {
	for range count {
		field := pick(w, fields)
		var value tree.Value
		if w.rand.IntN(3) > 0 {
			value, o.everSet[field.Path] = tree.MustParse(pick(w, field.values)), true
		}
		o.desired = o.desired.With(field.Path, value)
	}
	if w.foundBy && w.rand.IntN(4) == 0 {
		o.desired = o.desired.With(label, tree.String(o.line+pick(w, []string{"-a", "-b"})))
	}
	if w.tags && w.rand.IntN(2) == 0 {
		o.tags = pick(w, []map[string]string{nil, {"team": "a"}, {"team": "b", "cost": "1"}})
	}
	w.logf("%s now wants %v %v", o.name, jsonOf(o.desired), o.tags)
}

func (w *world) changeOutside(r *resource) {
	if field := pick(w, fields); !field.WriteOnly {
		r.fields, r.written[field.Path] = r.fields.With(field.Path, tree.MustParse(field.values[len(field.values)-1])), false
	}
	if w.tags {
		_ = retag(r, &call{Request: parts.Request{Tags: map[string]string{"foreign": "kept"}, TagKeys: []string{"cost"}}})
	}
	w.logf("someone changes %s to %v %v", r.id, jsonOf(r.fields), r.tags)
}

func (w *world) deleteOutside(r *resource) {
	w.logf("someone deletes %s", r.id)
	r.goneAt = w.now
}

// removeAmbiguous takes away another's resource when only its name could tell whose it is: it shows
// no owner tag, and an object is waiting on its own create of that name, knows no incarnation, or takes it for its restored store.
func (w *world) removeAmbiguous() {
	for _, o := range w.objects {
		for _, own := range []*record.Record{o.record(), o.unsaved} {
			if own == nil || o.gone || !w.named {
				continue
			}
			goesByName := own.Intent != nil && !w.tagsAtCreate || own.Bound && (!w.incarnation || w.store)
			for _, r := range w.live() {
				untagged := r.tags[parts.OwnerTag] == "" || w.now.Before(r.freshAt) && r.stale.tags[parts.OwnerTag] == ""
				if goesByName && r.creator != o.line && !r.heirs[o.line] && untagged {
					w.deleteOutside(r)
				}
			}
		}
	}
}

// checkReleased wants nothing left behind, unless it was adopted, or another object has it or was to.
func (w *world) checkReleased(o *object) {
	for _, r := range w.heldBy(o) {
		passedOn := slices.ContainsFunc(w.objects, func(p *object) bool {
			return p != o && !p.gone && slices.Contains(w.heldBy(p), r)
		})
		switch {
		case passedOn, o.ofOtherKind != "", o.annotations[annotation.Adopted] != "":
		case o.working != nil && o.working.AwaitedHeir != "":
			// Its handover was called off. The user reads the Event, or a new object of the name would reclaim it.
			w.deleteOutside(r)
		default:
			w.failf("%s was released and left %s behind", o.name, r.id)
		}
	}
}

func (w *world) checkWrite(operation string, r *resource, before contents) {
	if r.tags["foreign"] != before.tags["foreign"] {
		w.failf("%s changed a foreign tag", operation)
	}
	for _, field := range fields {
		path := field.Path
		if r.fields.Get(path).Equal(before.fields.Get(path)) {
			continue
		}
		if r.written[path] = true; path == guard && !w.current.desired.Get(guard).Exists() {
			w.failf("%s changed a protection that spec does not mention", operation)
		}
		// A setting can only be deleted whole.
		expected := path == members || path == boundary && w.current.deleting || operation == "DeleteWebsite"
		if !w.current.everSet[path] && !expected {
			w.failf("%s changed %s, which was never set", operation, path)
		}
	}
}

func (w *world) checkSynced(o *object) {
	made := w.heldBy(o)
	if len(made) != 1 {
		w.failf("%s is synced with %d resources", o.name, len(made))
	}
	r := made[0]
	o.wasSynced, o.askedForNew = true, false
	for _, field := range fields {
		want, have := o.desired.Get(field.Path), r.fields.Get(field.Path)
		if !want.Exists() && field.Path != members {
			advised := strings.Contains(strings.Join(o.last.Advisories, " "), string(field.Path)+" ")
			// A pending value may be one that an earlier owner asked for.
			inherited := w.pending && len(r.heirs) > 0 && field.Path == size
			if !r.written[field.Path] || inherited || field.Path == guard || advised && (field.Path == mode || field.Path == password) {
				continue
			}
			if field.Default != "" {
				want = tree.MustParse(field.Default)
			}
		}
		if len(r.heirs) > 0 && !strings.Contains(want.JSON(), "note") && have.Exists() {
			// A setting that only an earlier owner gave to an item is left alone.
			have = tree.MustParse(strings.ReplaceAll(have.JSON(), `"note":"n",`, ""))
		}
		if !want.Equal(have) && (!want.IsZero() || !have.IsZero()) {
			w.failf("%s is synced while %s is %s, not %s", o.name, field.Path, have.JSON(), want.JSON())
		}
	}
	tags := maps.Clone(r.tags)
	delete(tags, "foreign")
	delete(tags, parts.OwnerTag)
	if len(r.heirs) > 0 {
		// An earlier owner's tags are left alone.
		maps.DeleteFunc(tags, func(key, _ string) bool { return o.tags[key] == "" })
	}
	goesWithout := !w.kind.AlwaysTagged() && len(r.tags)+len(o.tags) == 0
	if w.tags && !goesWithout && (!maps.Equal(tags, o.tags) || r.tags[parts.OwnerTag] != o.owner()) {
		w.failf("%s is synced with the tags %v", o.name, r.tags)
	}
}

// atRest reports whether an object is gone, synced, or rightly says that its name is taken.
func (w *world) atRest(o *object) bool {
	if o.gone || o.deleting {
		return o.gone
	}
	taken := w.named && len(w.live()) > len(w.heldBy(o))
	return o.last.Phase == outcome.Synced || taken && o.last.Reason == outcome.ReasonNotOwned
}

func (w *world) settle() {
	w.logf("the faults stop")
	w.now = w.now.Add(window)
	for round := range 40 {
		for _, o := range w.objects {
			if !o.gone {
				w.followAdvice(o)
				w.pass(o)
				w.removeAmbiguous()
			}
		}
		if !slices.ContainsFunc(w.objects, func(o *object) bool {
			return !w.atRest(o) || !o.gone && o.last.Phase == outcome.Synced && len(w.heldBy(o)) == 0
		}) {
			return
		}
		w.now = w.now.Add(window * 2 / 3)
		if round == 20 {
			// Terminal faults are retried slowly.
			w.now = w.now.Add(time.Hour)
		}
	}
	w.failf("the objects do not come to rest")
}

// checkIdle checks that objects at rest write nothing, to AWS or to status, restarted or not.
func (w *world) checkIdle() {
	for _, o := range w.objects {
		if o.gone {
			continue
		}
		if w.tasks || w.pending {
			// A task that has failed is forgotten after an hour, and a pending value that changes nothing goes.
			w.now = w.now.Add(time.Hour)
			w.pass(o)
		}
		writes, status := w.writes, o.statusText()
		for range 2 {
			w.now = w.now.Add(time.Hour)
			w.pass(o)
			if w.writes != writes || !w.atRest(o) || o.statusText() != status {
				w.failf("%s does not stay idle; status was\n%s\nand is\n%s", o.name, status, o.statusText())
			}
			w.restart()
		}
	}
}

func (o *object) statusText() string { return o.status.JSON() }
