package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// observeOnly reports on a resource, whoever owns it. It neither binds the object nor unbinds it.
func (r *run) observeOnly(ctx context.Context) Outcome {
	var o *observation
	var err error
	if r.state.MayExist() {
		o, err = r.locate(ctx)
	} else {
		o, err = r.seek(ctx, true)
	}
	if err != nil {
		return Failure(err)
	}
	if o == nil {
		r.state.Ownership.Usable = false
		r.unpinIfUnused()
		return r.missing("a read-only object never creates one")
	}
	r.state.Ownership.Usable = r.settled(o)
	if !r.state.MayExist() {
		r.pin()
		r.state.Ownership.Identity = nil
	}
	if !r.settled(o) {
		r.keepStatus(o)
		return r.unsettled(o)
	}
	if err := r.readNeededParts(ctx, o); err != nil {
		return Failure(err)
	}
	r.keepStatus(o)
	r.state.Chosen = r.everything(o)
	outcome := Stop(Synced, ReasonSynced, "the resource exists, and is only observed")
	differing := slices.DeleteFunc(r.unmet(o), func(path tree.Path) bool { return !r.job.Desired.Get(path).Exists() })
	if len(differing) > 0 {
		outcome.Advisories = []string{fmt.Sprintf("AWS differs in %s, which a read-only object does not enforce", listPaths(differing))}
	}
	return outcome
}

// checkNoLongerObserving keeps an object that was read-only from duplicating the resource that it
// observed. Where AWS picks the id, nothing else would lead it to that resource.
func (r *run) checkNoLongerObserving(ctx context.Context) (Outcome, bool) {
	if r.state.MayExist() || r.kind.Named() || r.state.Metadata.OwnerAccountID == "" || len(r.job.Adoption.Fields) > 0 {
		return Outcome{}, true
	}
	r.state.Ownership.Usable = false
	o, err := r.locate(ctx)
	switch {
	case err != nil:
		return Failure(err), false
	case o == nil || o.ObservedTags[parts.OwnerTag] == r.job.Owner:
		r.unpinIfUnused()
		return Outcome{}, true
	}
	fields := tree.Object()
	for path, text := range r.describe(o).Identity {
		fields = fields.WithField(keyOf(tree.Path(path)), tree.String(text))
	}
	return Stop(Terminal, ReasonNotOwned,
		"this object has only observed its %s. To adopt it, set %s, and %s='%s'; to create another, delete this object and apply it again",
		r.kind.Name, AdoptionPolicyAnnotation, AdoptionFieldsAnnotation, fields.JSON()), false
}

// everything returns all that was read, with the identity and tags, in the shape of spec.
func (r *run) everything(o *observation) tree.Value {
	unset := *r
	unset.job.Desired = tree.Value{}
	all := tree.Object().WithField("spec", unset.chosen(o))
	for _, path := range r.kind.Identity {
		if inSpec(path) && !all.Get(path).Exists() {
			all = all.With(path, r.identity.Get(path))
		}
		if value := all.Get(path); value.IsString() {
			all = all.With(path, tree.String(parts.MaskPasswords(value.Text())))
		}
	}
	if r.kind.Tagging != nil {
		all = all.With(r.kind.Tagging.Fields[0], userTags(o))
	}
	return all.Field("spec")
}
