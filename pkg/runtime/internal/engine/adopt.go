package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// AdoptionPolicy says what an object does about a resource that it did not create.
type AdoptionPolicy string

// The adoption policies. With none, such a resource is left alone.
const (
	// Adopt fills spec from a resource that must exist.
	Adopt AdoptionPolicy = "adopt"
	// AdoptOrCreate enforces spec on the resource, whether or not it exists.
	AdoptOrCreate AdoptionPolicy = "adopt-or-create"
)

const neverCreates = AdoptionPolicyAnnotation + `: adopt never creates one, and adopt-or-create does`

// Adoption is what an object says of a resource that may exist already.
type Adoption struct {
	Policy AdoptionPolicy
	Fields AdoptionFields
	// From is the one owner in another cluster that the resource may be taken from.
	From string
	// Marked is set when the object says that it has adopted before. Users can write that.
	Marked bool
	// Inherited is set when ACK last reported the object synced, and so has sent its write-only fields.
	Inherited bool
	// DefaultTags holds those of the job's tags that do not come from spec.
	DefaultTags map[string]string
	Cluster     Cluster
}

// Cluster is what adoption needs from Kubernetes.
type Cluster interface {
	// Holder names another object that owns the resource; empty if none does.
	Holder(context.Context, Resource) (string, error)
	// SaveAdoption marks the object as adopted and replaces the given fields of its spec; an absent
	// value removes one. It fails if the object has changed since it was read.
	SaveAdoption(context.Context, map[tree.Path]tree.Value) error
}

// Resource describes a resource that an object asks to adopt.
type Resource struct {
	Account, Region, ARN string
	// Identity is in the form of status.ownership.identity.
	Identity map[string]string
	// Owner is the value of its owner tag, if it has one.
	Owner string
}

// adopt binds an object that has no resource to the one that it names. It reports false if there
// is none and one may be created. The owner tag is written before the object is bound, so that
// a bound object never has to overwrite another's tag.
func (r *run) adopt(ctx context.Context) (Outcome, bool) {
	applied := r.state.Record.Applied
	r.unpinIfUnused()
	r.state.Record.Applied = applied
	fills, readAt := r.job.Adoption.Policy == Adopt, r.now()
	if fills && len(r.job.Held)+len(r.job.Pending) > 0 {
		return Outcome{Phase: Progressing, Reason: ReasonWaitingForReference}, true
	}
	o, err := r.seek(ctx, fills)
	switch {
	case err != nil:
		return Failure(err), true
	case o == nil:
		return r.missing(neverCreates), fills
	case r.job.Defaults.Premise == Absent:
		return wrongPremise(), true
	case !r.settled(o):
		return r.unsettled(o), true
	}
	if err := r.checkAdoptedHasBoundary(o); err != nil {
		return Failure(err), true
	}
	if fills {
		r.completeIdentity(o)
	}
	resource := r.describe(o)
	if outcome, ok := r.mayAdopt(ctx, resource); !ok {
		return outcome, true
	}
	tagged, written := resource.Owner == r.job.Owner, r.job.Desired
	var changes map[tree.Path]tree.Value
	if fills && (!tagged || !r.job.Adoption.Marked || r.lacksRequired()) {
		changes, err = r.fill(ctx, o)
	} else {
		err = r.checkFits(o)
	}
	if err != nil {
		return Failure(err), true
	}
	ctx, refusal := r.proposeAdoption(ctx, o, written, changes)
	if refusal != nil {
		r.events = nil // They tell of a spec that has not been filled.
		return *refusal, true
	}
	if holder, ok := r.claimAdoption(resource, readAt); !ok {
		return Stop(Progressing, ReasonAdopting, "%s has just adopted this %s", holder, r.kind.Name), true
	}
	if fills || !tagged {
		if err := r.job.Adoption.Cluster.SaveAdoption(ctx, changes); err != nil {
			return storeFailure(err), true
		}
		// A record that came with the manifest is of another resource, or another time.
		r.state.Record = plan.Record{Applied: applied}
	}
	if err := r.job.Store.SaveRecord(ctx, r.state.Record); err != nil {
		return storeFailure(err), true
	}
	if r.kind.Tagging != nil && !tagged {
		return r.tagAsOurs(ctx, o), true
	}
	if fills {
		r.assumeSent()
	}
	r.bind(o)
	r.note(false, "Adopted", "the existing %s is now this object's", r.kind.Name)
	return Stop(Progressing, ReasonAdopting, "comparing the adopted resource with spec"), true
}

func (r *run) describe(o *observation) Resource {
	resource := Resource{Account: r.job.Target.Account, ARN: o.ARN, Identity: r.namedIdentity(r.identity), Owner: o.ObservedTags[parts.OwnerTag]}
	maps.Copy(resource.Identity, r.pickedIdentity(o))
	if !r.global {
		resource.Region = r.job.Target.Region
	}
	return resource
}

func (r *run) mayAdopt(ctx context.Context, resource Resource) (Outcome, bool) {
	adoption, owner := r.job.Adoption, resource.Owner
	switch holder, err := adoption.Cluster.Holder(ctx, resource); {
	case err != nil:
		return storeFailure(err), false
	case holder != "":
		return Stop(Terminal, ReasonNotOwned,
			"this %s belongs to %s, so it is left alone; to move it here, delete that object with the deletion policy retain", r.kind.Name, holder), false
	case owner != "" && owner != adoption.From && tags.Cluster(owner) != tags.Cluster(r.job.Owner):
		return Stop(Terminal, ReasonNotOwned,
			"this %s belongs to %s (cluster/namespace/name), in another cluster, so it is left alone; to take it over, annotate this object with %s=%s",
			r.kind.Name, owner, AdoptFromAnnotation, owner), false
	}
	return Outcome{}, true
}

// checkFits refuses a resource that can never match spec. Were it adopted, deleting the mistaken
// object would delete it.
func (r *run) checkFits(o *observation) error {
	differing, err := r.immutableDifferences(o)
	if len(differing) > 0 {
		return parts.Invalidf("the existing %s has %s, which AWS cannot change, so it is not adopted; make spec match it",
			r.kind.Name, r.describeObserved(o, differing[0]))
	}
	return err
}

func (r *run) lacksRequired() bool {
	return slices.ContainsFunc(r.kind.Fields, func(field parts.Field) bool {
		return field.Required && !field.WriteOnly && !field.Sensitive && !r.job.Desired.Get(field.Path).Exists()
	})
}

// claimAdoption keeps a second object away for as long as reads may not show the first one's hold.
func (r *run) claimAdoption(resource Resource, readAt time.Time) (holder string, ok bool) {
	name := resource.ARN
	if name == "" {
		identity, _ := tree.Encode(resource.Identity) // Strings always encode.
		name = identity.JSON()
	}
	name = "adopt/" + resource.Account + "/" + resource.Region + "/" + name
	if holder, ok = r.claims.take(name, r.job.Owner, readAt); ok {
		r.claims.expire(name, r.job.Owner, r.now().Add(r.window))
	}
	return holder, ok
}

func (r *run) tagAsOurs(ctx context.Context, o *observation) Outcome {
	tagging := r.kind.Tagging
	result := r.execute(ctx, o, []plan.Action{
		{Part: "tags", Binding: tagging.Add, Paths: tagging.Fields[:1], Tags: map[string]string{parts.OwnerTag: r.job.Owner}},
	})
	r.accepted = nil // The Adopted event covers this write.
	switch {
	case len(result.faults) > 0:
		return Failure(result.faults...)
	case len(result.persisting) > 0:
		return Stop(Terminal, ReasonDifferencePersists, "AWS accepted the owner tag and does not show it")
	case result.wrote:
		r.memory.taggedAt = r.now()
	}
	return Stop(Progressing, ReasonAdopting, "waiting for AWS to show the owner tag")
}

// assumeSent takes the write-only fields of spec as they stand, so that only an edit sends them.
func (r *run) assumeSent() {
	applied := map[string]string{}
	for _, field := range r.kind.Fields {
		if value := r.job.Desired.Get(field.Path); field.WriteOnly && value.Exists() {
			applied[string(field.Path)] = value.Digest()
		}
	}
	maps.Copy(applied, r.state.Record.Applied)
	r.state.Record.Applied = applied
}
