// Package plan decides, without side effects, which writes bring a resource to its spec.
package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Input is the desired and the observed state. Both trees have spec at their root.
type Input struct {
	Desired, Observed  tree.Value
	Tags, ObservedTags map[string]string
	Applied            record.Applied
	// Held lists top-level fields whose references have not resolved. They are left alone.
	Held []tree.Path
	// Pending holds the texts that stand for unresolved references in the items of collections.
	Pending []string
	// Unready holds the values of references that are not to be put to use yet.
	Unready []Unready
	// Coming lists the fields in which Observed has a value that AWS has yet to apply.
	Coming []tree.Path
	// IgnoreDrift lists fields that are sent when they are edited, and not otherwise enforced. [] stands for every item.
	IgnoreDrift []tree.Path
	// Resend lists top-level fields to send though they compare as equal.
	Resend []tree.Path
	// SendAssumed is set when the user has asked for the fields in Applied.Assumed to be sent.
	SendAssumed bool
	// Defaulted lists the fields of Desired that the user did not set. They are not recorded, so they never count as removed.
	Defaulted []tree.Path
}

// Action is one write.
type Action struct {
	// Part names the step or collection. If an action fails, the later ones of its part must not run,
	// unless it is Separable.
	Part    string
	Binding *parts.Binding
	// Removes is set when the write succeeds in effect if its target is already gone.
	Removes bool
	// PerItem is set when Send holds some items of a collection.
	PerItem bool
	// Finishes is set for the write that follows a step's own.
	Finishes bool
	// Paths lists the fields that differ.
	Paths []tree.Path
	// Send has spec at its root, and holds what to send.
	Send    tree.Value
	Tags    map[string]string
	TagKeys []string
	During  []string
	// Wait says why the action is not to be sent yet.
	Wait Wait
	// Pieces holds writes that together do what this one does; none if it cannot be divided.
	Pieces []Action
	// Separable is set when a piece that AWS refuses is to hold up nothing else of its part.
	Separable bool

	// Adds is set when the action adds items, and Evicts when it removes some before their successors are there.
	Adds, Evicts bool

	// undo adds again the items that the action removes. It is set only for those that may be evicted.
	undo *parts.Binding
	// Once AWS accepts the action, digests are recorded and the fields in forgets are not.
	digests map[tree.Path]string
	forgets []tree.Path
	// begins lists the fields that the action leaves unfinished.
	begins []tree.Path
}

// Plan is what to do, and what cannot be done.
type Plan struct {
	Actions []Action
	// Immutable lists fields that differ and that AWS cannot change.
	Immutable []tree.Path
	// Stuck lists fields that were removed from spec and that AWS cannot reset.
	Stuck []tree.Path
	// Kept lists fields that were removed from spec and protect, and LeftAsAdopted those that only adoption had set.
	Kept          []Kept
	LeftAsAdopted []tree.Path
	// Inert lists fields that are set while the setting that they qualify is not.
	Inert []tree.Path
	// Withheld lists the paths that differ, and whose write would carry a secret that is not to be sent unasked.
	Withheld []tree.Path
	// Repeated describes the items that a collection lists twice under one key.
	Repeated []string
	// Applied is to be stored before any action runs.
	Applied record.Applied
}

// Paths lists the fields that the actions write.
func (p Plan) Paths() []tree.Path { return PathsOf(p.Actions) }

// PathsOf lists the fields that some actions write.
func PathsOf(actions []Action) []tree.Path {
	var paths []tree.Path
	for _, action := range actions {
		paths = append(paths, action.Paths...)
	}
	return paths
}

// Planner makes the plans of one kind.
type Planner struct {
	kind       *parts.Kind
	policies   diff.Policies
	topFields  []parts.Field
	protecting []tree.Path
	// blind lists the write-only paths within fields that are otherwise read back.
	blind []tree.Path
}

// New returns the planner of a kind.
func New(kind *parts.Kind) *Planner {
	p := &Planner{kind: kind, policies: diff.NewPolicies(kind.Fields), protecting: protecting(kind)}
	p.blind = blindPaths(p.policies)
	for _, field := range kind.Fields {
		if field.Path == field.Path.Top() {
			p.topFields = append(p.topFields, field)
		}
	}
	return p
}

// Policies returns the kind's field policies.
func (p *Planner) Policies() diff.Policies { return p.policies }

// NeedsRead reports whether a part's own read must run before planning.
func (p *Planner) NeedsRead(update parts.Update, desired tree.Value, applied record.Applied) bool {
	return grantsAccess(update) || len(update.Paths()) == 0 || slices.ContainsFunc(update.Paths(), func(path tree.Path) bool {
		return desired.Get(path).Exists() || applied.Touches(path)
	})
}

// draft is a plan being made.
type draft struct {
	Input
	*Planner
	plan Plan
	// written is Desired before any of AWS's values were put into it.
	written tree.Value
	// ownItems is Desired as it was before AWS's values were put into the items of its lists.
	ownItems tree.Value
	// kept lists the removed fields that are not reset.
	kept []tree.Path
	// undecided lists the collections in which some items were set aside.
	undecided []tree.Path
}

// Plan compares desired with observed state.
func (p *Planner) Plan(in Input) Plan {
	in.Observed = p.withoutMasks(in.Observed)
	d := &draft{Input: in, Planner: p, plan: Plan{Applied: emptyApplied()}, written: in.Desired}
	d.plan.Applied.Assumed = d.stillSet(in.Applied.Assumed, p.WriteOnlyParts(in.Desired))
	d.plan.Applied.Unfinished = d.stillSet(in.Applied.Unfinished, in.Desired)
	d.followFilled()
	d.keepRemoved()
	d.noteEmptied()
	d.ignoreDrift()
	d.ignoreDriftInLists()
	for _, field := range p.topFields {
		d.remember(field.Path)
		if !slices.Contains(d.Held, field.Path) {
			d.checkImmutable(field)
		}
	}
	d.hold(d.Held)
	d.planTags(p.kind.Tagging)
	for _, update := range p.kind.Updates {
		if update = d.withoutHeld(update); update == nil {
			continue
		}
		switch part := update.(type) {
		case *parts.Step:
			d.planFinish(part)
			d.planStep(part)
		case *parts.Collection:
			d.planCollection(part)
		}
	}
	d.markWaits()
	d.noteSettled(p.kind.Updates, in.Desired)
	d.doubtPending()
	d.plan.Applied = withoutFields(d.plan.Applied, in.Defaulted).Sorted()
	return d.plan
}

// withoutHeld returns what of a part can be planned; nil if nothing. A step that sends only what
// changed can do without a held field, and without those that must go with it.
func (d *draft) withoutHeld(update parts.Update) parts.Update {
	held := func(path tree.Path) bool { return slices.Contains(d.Held, path) }
	step, isStep := update.(*parts.Step)
	switch {
	case isStep && slices.ContainsFunc(step.Always, held):
	case !slices.ContainsFunc(update.Paths(), held):
		return update
	case isStep && !step.Replaces && step.Delete == nil:
		rest := *step
		rest.Fields = slices.DeleteFunc(slices.Clone(step.Fields), held)
		for _, group := range step.Inseparable {
			if slices.ContainsFunc(group, held) {
				d.hold(group)
				rest.Fields = slices.DeleteFunc(rest.Fields, func(field tree.Path) bool { return slices.Contains(group, field) })
			}
		}
		return &rest
	}
	d.hold(update.Paths())
	return nil
}

// doubtPending marks the digests that the plan is about to make untrue.
func (d *draft) doubtPending() {
	applied := d.plan.Applied.Values
	for _, action := range d.plan.Due() {
		for key, digest := range action.digests {
			// A crash after a write of the same value must not lose the finish that it makes due.
			begins := slices.Contains(action.begins, key) && !slices.Contains(d.Applied.Unfinished, key)
			if d.Applied.Values[key] != digest || begins {
				digest = record.Unsure
			}
			applied[key] = digest
		}
	}
	// A removed field may be set again before it has been reset.
	for _, path := range d.plan.Applied.Fields {
		if d.Applied.Values[path] != "" && applied[path] == "" && !d.Desired.Get(path).Exists() {
			applied[path] = record.Unsure
		}
	}
}

// leftAlone reports whether a path is neither recorded as it stands nor reset.
func (d *draft) leftAlone(path tree.Path) bool {
	return d.ignored(path) || slices.ContainsFunc(d.kept, path.Within)
}

func (d *draft) remember(field tree.Path) {
	leaves := d.policies.Leaves(field, d.Desired.Get(field))
	d.plan.Applied.Fields = append(d.plan.Applied.Fields, slices.DeleteFunc(leaves, d.leftAlone)...)
}

// removed returns the paths under field that were set and no longer are.
func (d *draft) removed(field tree.Path) []tree.Path {
	return slices.DeleteFunc(slices.Clone(d.Applied.Fields), func(path tree.Path) bool {
		return !path.Within(field) || d.Desired.Get(path).Exists() || d.leftAlone(path)
	})
}

// hold carries over what the record says of fields that cannot be planned yet.
func (d *draft) hold(fields []tree.Path) {
	for _, field := range fields {
		d.plan.Applied.Fields = append(d.plan.Applied.Fields, d.removed(field)...)
		for key, digest := range d.Applied.Values {
			if key.Within(field) {
				d.plan.Applied.Values[key] = digest
			}
		}
	}
}

// differing returns the leaves of a readable field that AWS does not satisfy.
func (d *draft) differing(field tree.Path) []tree.Path {
	return slices.DeleteFunc(d.policies.Leaves(field, d.Desired.Get(field)), func(path tree.Path) bool {
		desired, observed := d.Desired.Get(path), d.Observed.Get(path)
		// Some settings are switched on by an empty object.
		switchedOff := desired.Equal(tree.Object()) && !observed.Exists() && path != field && !d.policies[path].Map
		switchedOff = switchedOff || d.switchLackingIn(d.Observed, path) != ""
		return d.writeOnly(path) || !switchedOff && d.policies.Satisfied(path, desired, observed)
	})
}

func (d *draft) immutable(path tree.Path) bool {
	for ; path != ""; path, _ = path.Split() {
		if d.policies[path].Immutable {
			return true
		}
	}
	return false
}

func (d *draft) checkImmutable(field parts.Field) {
	switch {
	case field.WriteOnly && field.Immutable:
		desired := d.Desired.Get(field.Path)
		if !desired.Exists() {
			return
		}
		sent, known := d.Applied.Values[field.Path]
		if !known {
			sent = desired.Digest()
		}
		d.plan.Applied.Values[field.Path] = sent
		if sent != desired.Digest() {
			d.plan.Immutable = append(d.plan.Immutable, field.Path)
		}
	case !field.WriteOnly:
		if field.Immutable && d.mixed(field.Path) {
			d.checkBlindPart(field.Path)
		}
		for _, path := range d.differing(field.Path) {
			if d.immutable(path) {
				d.plan.Immutable = append(d.plan.Immutable, path)
				// It was never set, so taking it out of spec again leaves nothing to reset.
				d.plan.Applied.Fields = slices.DeleteFunc(d.plan.Applied.Fields, func(set tree.Path) bool { return set == path })
			}
		}
		for _, path := range d.removed(field.Path) {
			if field.Immutable && !d.writeOnly(path) && !d.atDefault(path) {
				d.giveUpOn(path)
			}
		}
	}
}

// atDefault reports whether AWS holds nothing at path that a reset would change.
func (d *draft) atDefault(path tree.Path) bool {
	path = cmp.Or(d.switchLackingIn(d.Desired, path), path)
	observed := d.Observed.Get(path)
	if initial := d.policies.Default(path); initial.Exists() {
		return d.policies.Satisfied(path, initial, observed)
	}
	return !observed.Exists() || observed.IsZero() && !observed.Equal(tree.Object()) && !d.policies[path].Switch
}

func (d *draft) giveUpOn(path tree.Path) {
	d.plan.Stuck = append(d.plan.Stuck, path)
	d.plan.Applied.Fields = append(d.plan.Applied.Fields, path)
}

// edited reports whether a value has changed since it was last sent or seen in AWS, and keeps
// the earlier digest until an action replaces it.
func (d *draft) edited(key tree.Path, desired tree.Value) bool {
	sent, known := d.Applied.Values[key]
	if known {
		d.plan.Applied.Values[key] = sent
	}
	return known && sent != desired.Digest()
}

func (d *draft) planTags(tagging *parts.Tagging) {
	if tagging == nil {
		return
	}
	d.plan.Applied.TagKeys = slices.Collect(maps.Keys(d.Tags))
	// While a tag waits for its value, nothing says which of those in AWS it stands for.
	held := slices.Contains(d.Held, tagging.Fields[0])
	add := maps.Clone(d.Tags)
	maps.DeleteFunc(add, func(key, value string) bool {
		have, present := d.ObservedTags[key]
		return present && (have == value || held)
	})
	// Where case is ignored, keys that differ only in it would replace each other for ever. AWS refuses them together.
	for _, added := range slices.Collect(maps.Keys(add)) {
		for key, value := range d.Tags {
			if strings.EqualFold(key, added) {
				add[key] = value
			}
		}
	}
	remove := slices.DeleteFunc(slices.Clone(d.Applied.TagKeys), func(key string) bool {
		_, wanted := d.Tags[key]
		_, present := d.ObservedTags[key]
		_, filled := d.plan.Applied.Filled.Tags[key]
		return wanted || !present || filled
	})
	d.plan.Applied.TagKeys = append(d.plan.Applied.TagKeys, remove...)
	// Separate parts, so that a denied removal holds up nothing else. Removal goes first: it
	// makes room under the limit on tags, and some services ignore the case of keys.
	if len(remove) > 0 && !held {
		d.plan.Actions = append(d.plan.Actions, Action{Part: "old tags", Binding: tagging.Remove, Paths: tagging.Fields[:1], TagKeys: remove})
	}
	if len(add) > 0 {
		d.plan.Actions = append(d.plan.Actions, Action{Part: "tags", Binding: tagging.Add, Paths: tagging.Fields[:1], Tags: add})
	}
}
