package plan

import (
	"cmp"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func (d *draft) planStep(step *parts.Step) {
	action := Action{Part: step.Name, Binding: step.Write, During: step.During, digests: map[tree.Path]string{}}
	anySet := slices.ContainsFunc(step.Fields, func(field tree.Path) bool { return d.asksFor(step, field) })
	if !anySet && step.Delete != nil {
		d.planStepDelete(step, action)
		return
	}
	if essential := d.withdrawn(step); len(essential) > 0 {
		for _, field := range step.Fields {
			if !slices.Contains(essential, field) && d.Desired.Get(field).Exists() {
				d.plan.Inert = append(d.plan.Inert, field)
			}
		}
		d.planStepDelete(&parts.Step{Fields: essential, Delete: step.Delete}, action)
		return
	}
	// The target starts as what AWS has, so that a write disturbs nothing that spec leaves out.
	target := d.Observed
	for _, field := range step.Fields {
		action.Paths = append(action.Paths, d.changes(field, action.digests)...)
		if d.resends(field) {
			action.Paths = append(action.Paths, field)
		}
		for _, path := range d.removed(field) {
			target = d.reset(step, &action, target, path, anySet)
		}
		for _, path := range d.policies.Leaves(field, d.Desired.Get(field)) {
			if value := d.Desired.Get(path); !value.Equal(tree.Object()) || d.policies[path].Map || !target.Get(path).Exists() {
				target = target.With(path, value)
			}
		}
	}
	if len(action.Paths) == 0 {
		for key, digest := range action.digests {
			d.plan.Applied.Values[key] = digest
		}
		return
	}
	if step.Replaces && len(action.forgets) < len(action.Paths) {
		// A late read would repeat this write for its other changes, and send back what it had removed.
		// No read shows a write-only field, so its removal needs no second write.
		action.forgets = slices.DeleteFunc(action.forgets, func(path tree.Path) bool { return !d.writeOnly(path) })
	}
	target = d.withoutExcluded(target)
	action.Send, action.Separable = d.toSend(step, action.Paths, target), step.Separable
	if step.Finish != nil {
		action.begins = step.Fields
	}
	action.Pieces = d.divide(step, action, target)
	d.plan.Actions = append(d.plan.Actions, action)
}

// toSend returns what a write needs in order to change some paths to their values in target.
func (d *draft) toSend(step *parts.Step, paths []tree.Path, target tree.Value) (send tree.Value) {
	for _, field := range step.Fields {
		changed := len(within(paths, field)) > 0
		if changed && step.OnlyChanged {
			send = send.With(field, only(target, slices.Concat(paths, d.setBlind(field))).Get(field))
		} else if changed || step.Replaces && (!step.Together || d.Desired.Get(field).Exists()) {
			send = send.With(field, target.Get(field))
		}
	}
	for _, field := range slices.Concat(step.Always, companions(step, send)) {
		if value := d.Desired.Get(field); !slices.Contains(step.Fields, field) && value.Exists() {
			target = target.With(field, value)
		}
		send = send.With(field, target.Get(field))
	}
	return send
}

// withdrawn returns the fields that each write of a step needs, if none is left to send.
func (d *draft) withdrawn(step *parts.Step) []tree.Path {
	essential := slices.DeleteFunc(slices.Clone(step.Always), func(field tree.Path) bool { return !slices.Contains(step.Fields, field) })
	if step.Delete == nil || slices.ContainsFunc(essential, func(field tree.Path) bool {
		anothers := d.Observed.Get(field).Exists() && !d.Desired.Get(field).Exists() && len(d.removed(field)) == 0
		return d.asksFor(step, field) || anothers
	}) {
		return nil
	}
	return essential
}

// asksFor reports whether spec wants a field to have a value.
func (d *draft) asksFor(step *parts.Step, field tree.Path) bool {
	value := d.Desired.Get(field)
	// Empty lists say nothing of the members that they do not name, which a delete would take too.
	unnamed := func(key string) bool { return !value.Field(key).Exists() }
	sparesOthers := (!step.DeleteWhenEmpty || d.policies[field].Switch) && len(value.Keys()) > 0 &&
		slices.ContainsFunc(d.Observed.Get(field).Keys(), unnamed)
	return value.Exists() && (sparesOthers || !d.meansNone(step, field, value))
}

func (d *draft) planStepDelete(step *parts.Step, action Action) {
	action.Binding, action.Removes = step.Delete, true
	for _, field := range step.Fields {
		removed := d.removed(field)
		// Some reads answer with an empty object where there is no setting.
		if d.Desired.Get(field).Exists() && (d.policies[field].Switch || !isEmpty(d.Observed.Get(field))) {
			removed = append(removed, field)
		}
		for _, path := range removed {
			if d.writeOnly(path) || !d.atDefault(path) {
				action.Paths = append(action.Paths, path)
			}
		}
	}
	if len(action.Paths) > 0 {
		// AWS may answer a deleted setting with its own default, so one accepted delete is enough.
		action.forgets = action.Paths
		d.plan.Applied.Fields = append(d.plan.Applied.Fields, action.Paths...)
		d.plan.Actions = append(d.plan.Actions, action)
	}
}

// changes returns the paths under field that need sending, and notes the digests to keep once
// they have been sent.
func (d *draft) changes(field tree.Path, digests map[tree.Path]string) []tree.Path {
	desired := d.Desired.Get(field)
	if !desired.Exists() {
		return nil
	}
	if d.policies[field].WriteOnly {
		digests[field] = desired.Digest()
		asked := d.SendAssumed && slices.Contains(d.Applied.Assumed, field)
		if _, sent := d.Applied.Values[field]; d.edited(field, desired) || !sent || asked {
			return []tree.Path{field}
		}
		return nil
	}
	if d.mixed(field) {
		return d.mixedChanges(field, digests)
	}
	return d.readableChanges(field, digests)
}

// readableChanges is changes for what a read shows of a field.
func (d *draft) readableChanges(field tree.Path, digests map[tree.Path]string) []tree.Path {
	changed := slices.DeleteFunc(d.differing(field), d.immutable)
	for _, path := range slices.DeleteFunc(d.policies.Leaves(field, d.Desired.Get(field)), d.writeOnly) {
		value := d.Desired.Get(path)
		if d.aliasIsNew(path, digests) {
			changed = append(changed, path)
		}
		if d.policies.NamesCanonicalUser(path, value) && d.guessFails(path, slices.Contains(changed, path), digests) {
			changed = append(changed, path)
		}
		if !holdsObjects(value) || slices.Contains(d.IgnoreDrift, field) {
			continue
		}
		key, own := d.listDigest(path, d.ownItems.Get(path))
		digests[key] = own.Digest()
		// Something that AWS has beyond spec may be a default, or what this edit took out.
		if d.edited(key, own) && !d.policies.Same(path, value, d.Observed.Get(path)) && !slices.Contains(changed, path) {
			changed = append(changed, path)
		}
	}
	return changed
}

func holdsObjects(value tree.Value) bool {
	return len(value.Keys()) > 0 || slices.ContainsFunc(value.Items(), tree.Value.IsObject)
}

// reset plans what becomes of a removed path, and returns the new target.
func (d *draft) reset(step *parts.Step, action *Action, target tree.Value, path tree.Path, anySet bool) tree.Value {
	writeOnly := d.writeOnly(path)
	whole := cmp.Or(d.switchLackingIn(d.Desired, path), path)
	initial := d.policies.Default(whole)
	switch {
	case !writeOnly && d.atDefault(path):
		return target
	case d.immutable(path):
		d.giveUpOn(path)
		return target
	case initial.Exists():
		target = target.With(whole, initial)
		if writeOnly {
			action.forgets = append(action.forgets, path)
		}
	case step.Replaces && (anySet || step.Together) && d.canOmit(step, path):
		target = target.Without(whole)
		action.forgets = append(action.forgets, path)
	default:
		d.giveUpOn(path)
		return target
	}
	action.Paths = append(action.Paths, path)
	d.plan.Applied.Fields = append(d.plan.Applied.Fields, path)
	return target
}

// canOmit reports whether a write is still whole without path.
func (d *draft) canOmit(step *parts.Step, path tree.Path) bool {
	return d.Desired.Get(path.Top()).Exists() || !slices.Contains(step.Always, path.Top())
}
