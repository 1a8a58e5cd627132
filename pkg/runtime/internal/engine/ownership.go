package engine

import (
	"fmt"
	"maps"
	"strings"
	"time"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// MayExist reports whether the object has, or may have, a resource.
func (s *State) MayExist() bool { return s.Ownership.Bound || s.Ownership.Intent != nil }

// namedIdentity returns the identity fields of a spec, by path, as status may show them.
func (r *run) namedIdentity(desired tree.Value) map[string]string {
	identity := map[string]string{}
	for _, path := range r.kind.Identity {
		if value := desired.Get(path); value.Exists() {
			identity[string(path)] = parts.MaskPasswords(value.Text())
		}
	}
	return identity
}

// pinnedIdentity returns the stored identity fields that belong to spec; if none are stored, spec's own.
func (r *run) pinnedIdentity() tree.Value {
	pinned := r.state.Ownership.Identity
	if len(pinned) == 0 {
		pinned = r.namedIdentity(r.job.Desired)
	}
	identity := tree.Object()
	for path, text := range pinned {
		if !strings.HasPrefix(path, "spec.") {
			continue
		}
		// Only the text is stored, so spec supplies the type of a number, and a URL's password.
		value := r.job.Desired.Get(tree.Path(path))
		if parts.MaskPasswords(value.Text()) != parts.MaskPasswords(text) {
			value = tree.String(text)
		}
		identity = identity.With(tree.Path(path), value)
	}
	return identity
}

// checkTarget refuses to work in another account or region than the pinned one.
func (r *run) checkTarget() (Outcome, bool) {
	pinned, target := r.state.Metadata, r.job.Target
	if pinned.OwnerAccountID != "" && pinned.OwnerAccountID != target.Account {
		return Stop(Terminal, ReasonTargetChanged, "the resource is in account %s, and the object now belongs to account %s. A resource cannot move: "+
			"undo the change to the namespace, its role or the controller's credentials",
			pinned.OwnerAccountID, target.Account), false
	}
	if !r.global && pinned.Region != "" && pinned.Region != target.Region {
		return Stop(Terminal, ReasonTargetChanged, "the resource is in region %[1]s, and the object now belongs to region %[2]s. A resource cannot move: "+
			"undo the change, or annotate the object with services.k8s.aws/region=%[1]s",
			pinned.Region, target.Region), false
	}
	return Outcome{}, true
}

// checkIdentity catches a rename that admission let through.
func (r *run) checkIdentity() (Outcome, bool) {
	for _, path := range r.kind.Identity {
		if pinned := r.identity.Get(path); !pinned.Equal(r.job.Desired.Get(path)) {
			return Stop(Terminal, ReasonInvalidSpec, "%s identifies the resource and cannot change; set it back to %s", path, pinned.JSON()), false
		}
	}
	return Outcome{}, true
}

// pin records where the resource is, before or once it exists.
func (r *run) pin() {
	target := r.job.Target
	r.state.Metadata.OwnerAccountID, r.state.Metadata.Partition = target.Account, target.Partition
	if r.state.Metadata.Region == "" {
		r.state.Metadata.Region = target.Region
	}
	if len(r.state.Ownership.Identity) == 0 {
		r.state.Ownership.Identity = r.namedIdentity(r.identity)
	}
}

// unpinIfUnused lets the identity be edited again once no resource can exist.
func (r *run) unpinIfUnused() {
	if !r.state.MayExist() {
		r.state.Metadata, r.state.Status, r.state.Chosen = core.ResourceMetadata{}, tree.Value{}, tree.Value{}
		r.state.Ownership, r.state.Record.Applied, r.state.Defaults = core.Ownership{}, nil, nil
	}
}

// bind records that the observed resource is this object's.
func (r *run) bind(o *observation) {
	r.pin()
	own := &r.state.Ownership
	if own.Intent != nil {
		own.CreatedAt = &own.Intent.Time
	}
	own.Bound, own.Intent, own.Incarnation, own.HandedTo = true, nil, r.incarnation(o), ""
	own.Identity = r.namedIdentity(r.identity)
	maps.Copy(own.Identity, r.pickedIdentity(o))
	r.keepStatus(o)
}

// pickedIdentity returns the identity fields that AWS chose.
func (r *run) pickedIdentity(o *observation) map[string]string {
	identity := map[string]string{}
	for _, path := range r.kind.Identity {
		if strings.HasPrefix(string(path), "status.") {
			identity[string(path)] = o.get(path).Text()
		}
	}
	return identity
}

func (r *run) incarnation(o *observation) string {
	if r.kind.Incarnation == "" {
		return ""
	}
	return o.get(r.kind.Incarnation).Text()
}

// isBoundTo reports whether o is the very resource that the object was bound to.
func (r *run) isBoundTo(o *observation) bool {
	own := r.state.Ownership
	for path, id := range r.pickedIdentity(o) {
		if pinned, ok := own.Identity[path]; ok && pinned != id {
			return false
		}
	}
	if len(own.Identity) == 0 && r.kind.Named() && !r.matchesInheritedStatus(o) {
		return false
	}
	return own.Bound && (own.Incarnation == "" || own.Incarnation == r.incarnation(o))
}

// matchesInheritedStatus checks o against the status that ACK wrote. The name in spec proves
// nothing there: ACK lets it be edited.
func (r *run) matchesInheritedStatus(o *observation) bool {
	agree := func(stored, observed string) bool { return stored == "" || observed == "" || stored == observed }
	stored := r.remembered()
	return agree(stored.ARN, o.ARN) && agree(r.incarnation(stored), r.incarnation(o))
}

// tagsAtCreate reports whether a resource that we create carries the owner tag from the start.
func (r *run) tagsAtCreate() bool { return r.kind.Tagging != nil && r.kind.Tagging.AtCreate }

// awaitingCreate reports whether a create was sent so lately that AWS may not show it yet.
func (r *run) awaitingCreate() bool {
	own := r.state.Ownership
	sent := own.CreatedAt
	if own.Intent != nil {
		sent = &own.Intent.Time
	}
	// Stored times are cut to whole seconds.
	return sent != nil && r.now().Before(sent.Truncate(time.Second).Add(r.window+time.Second))
}

type verdict int

const (
	ours verdict = iota
	foreign
	undecided
)

// judge decides whose an existing resource is. Unless it is ours, the outcome says why.
func (r *run) judge(o *observation) (verdict, Outcome) {
	owner := o.ObservedTags[parts.OwnerTag]
	intended := r.state.Ownership.Intent != nil
	switch {
	case o.tagsUnread != nil && r.failedWithoutTags(o):
		return ours, Outcome{}
	case o.tagsUnread != nil:
		return undecided, r.unsettled(o)
	case owner == r.job.Owner:
		return r.judgeByTag(o)
	case r.now().Before(r.memory.taggedAt.Add(r.window)) && owner != "" && r.isBoundTo(o):
		return undecided, Stop(Progressing, ReasonAdopting, "waiting for AWS to show the owner tag")
	case r.newOwner(o) != "":
		return foreign, r.handedOver(owner)
	case owner != "":
		return foreign, Stop(Terminal, ReasonNotOwned, "this %s exists and belongs to %s (cluster/namespace/name), so it is left alone; %s",
			r.kind.Name, owner, r.howToAdopt(owner))
	case r.state.Ownership.HandedTo != "":
		return foreign, r.handedOver(r.state.Ownership.HandedTo)
	case r.searchEdited() && !r.isBoundTo(o) && !r.createLeftNothing():
		return undecided, r.unconfirmed()
	case r.isBoundTo(o), intended && !r.tagsAtCreate() && !r.searchEdited():
		return ours, Outcome{}
	case intended && r.awaitingCreate():
		return undecided, Stop(Progressing, ReasonCreating, "waiting for AWS to show the new resource's owner tag")
	}
	return foreign, Stop(Terminal, ReasonNotOwned,
		"this %s exists and this object did not create or adopt it, so it is left alone; %s", r.kind.Name, r.howToAdopt(""))
}

// howToAdopt advises on a resource with the given owner tag, or with none.
func (r *run) howToAdopt(owner string) string {
	annotations := fmt.Sprintf("%s=%s (which fills spec) or %s (which enforces it)", AdoptionPolicyAnnotation, Adopt, AdoptOrCreate)
	switch {
	case owner == "":
	case tags.Cluster(owner) == tags.Cluster(r.job.Owner):
		annotations += ", once that owner is gone"
	default:
		annotations += ", and " + AdoptFromAnnotation + "=" + owner
	}
	if r.state.Ownership.Bound {
		return "to adopt it, delete this object and apply it again with the annotation " + annotations
	}
	return "choose another name, or adopt it with the annotation " + annotations
}

// newOwner returns the owner in another cluster that has taken this object's resource; empty if none has.
func (r *run) newOwner(o *observation) string {
	if owner := o.ObservedTags[parts.OwnerTag]; tags.Cluster(owner) != tags.Cluster(r.job.Owner) && r.isBoundTo(o) {
		return owner
	}
	return ""
}

func (r *run) handedOver(owner string) Outcome {
	return Stop(Terminal, ReasonNotOwned,
		"%s (cluster/namespace/name) has adopted this %s, so this object has let go, and will not change, delete or replace it; %s",
		owner, r.kind.Name, r.howToAdopt(owner))
}

// failedWithoutTags reports whether o is what this object created or is bound to, in a failed state
// in which AWS refuses to show tags. Waiting for them would keep it from ever being deleted.
func (r *run) failedWithoutTags(o *observation) bool {
	created := r.state.Ownership.Intent != nil && r.matchesInheritedStatus(o)
	return r.inState(o, r.lifecycle().Failed) && awserr.WrongState(o.tagsUnread) &&
		r.state.Ownership.HandedTo == "" && (created || r.isBoundTo(o))
}

// judgeByTag keeps a new object from taking what an earlier one of its name retained, when spec
// plainly describes another resource.
func (r *run) judgeByTag(o *observation) (verdict, Outcome) {
	if r.state.MayExist() {
		return ours, Outcome{}
	}
	if err := r.checkAdoptedHasBoundary(o); err != nil {
		return foreign, Failure(err)
	}
	if r.kind.Tagging.Copied && r.job.Adoption.Policy == "" {
		return foreign, Stop(Terminal, ReasonNotOwned,
			"this %s exists, and AWS may have copied its owner tag from another resource, so it is left alone; %s", r.kind.Name, r.howToAdopt(""))
	}
	differing, err := r.immutableDifferences(o)
	if err != nil {
		return undecided, Failure(err)
	}
	if len(differing) == 0 {
		return ours, Outcome{}
	}
	return foreign, Stop(Terminal, ReasonNotOwned,
		"a %s that an earlier object of this name left in AWS has %s, so it is left alone; make spec match it, or give this object another name",
		r.kind.Name, r.describeObserved(o, differing[0]))
}

func (r *run) immutableDifferences(o *observation) ([]tree.Path, error) {
	spec, err := r.kind.Schema(o.fields.Field("spec"))
	if err != nil {
		return nil, err
	}
	input := r.input(o)
	input.Observed, input.Record = r.planner.Policies().Normalize(o.fields.WithField("spec", spec)), plan.Record{}
	return r.planner.Plan(input).Immutable, nil
}

// disown drops an intent that gave the object no resource. An object that was
// bound stays pinned, or it would go on to create a second resource.
func (r *run) disown() {
	r.state.Ownership.Intent, r.state.Ownership.Usable = nil, false
	r.unpinIfUnused()
}
