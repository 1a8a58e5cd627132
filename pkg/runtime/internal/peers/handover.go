package peers

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// targetGrace is how long a new object's reference may name an object that no watch has shown yet.
const targetGrace = time.Minute

// substitutionMark is in each object that may name a resource without spelling the name out.
const substitutionMark = "$("

// Predecessor returns the deleted object that has a resource to hand over; nil if there is none.
func (p Peers) Predecessor(ctx context.Context, resource identity.Resource) (*identity.Predecessor, error) {
	objects, err := p.everyShare(ctx, p.Self.GetNamespace())
	for peer := range p.mentioning(objects, resource) {
		if peer.GetDeletionTimestamp() == nil || !record.IsFinalized(peer) || !Holds(peer, p.Kind, resource) {
			continue
		}
		settings := annotation.Parse(peer, p.Service, p.Kind)
		heldBack := settings.ReadOnly || settings.Paused || settings.Preview || settings.Faults.Mode != nil
		if rec, err := record.Read(peer, p.Kind); err == nil && rec.Bound && !heldBack {
			owner := tags.Owner(p.ClusterID, peer.GetNamespace(), peer.GetName())
			return &identity.Predecessor{Name: peer.GetName(), Owner: owner, Record: rec}, nil
		}
	}
	return nil, outcome.KubernetesError("looking for a deleted object that has the resource", err)
}

// Namesakes returns the records of the bound objects that may have a spec's unique values. Only AWS can confirm one.
func (p Peers) Namesakes(ctx context.Context, desired tree.Value) (records []*record.Record, err error) {
	objects, err := p.everyShare(ctx, p.Self.GetNamespace())
	first, policies := p.Kind.Unique[0], diff.NewPolicies(p.Kind.Fields)
	mentions := packed.Mentioning(desired.Get(first).Text(), substitutionMark)
	for _, cached := range objects {
		if cached.GetUID() == p.Self.GetUID() || len(p.referencesInto(first)) == 0 && !mentions(&cached) {
			continue
		}
		peer := packed.Unpack(&cached)
		differs := slices.ContainsFunc(p.Kind.Unique, func(path tree.Path) bool {
			theirs, _ := p.valueOf(ctx, peer, path)
			// A hook knows other spellings, which it compares only with AWS's.
			return theirs != "" && theirs != desired.Get(path).Text() && policies[path].Equal == nil
		})
		if rec, err := record.Read(peer, p.Kind); err == nil && rec.Bound && !differs {
			records = append(records, rec)
		}
	}
	return records, outcome.KubernetesError("looking for another object that names the resource", err)
}

// Heir returns the object that names the resource of Self, which is being deleted; nil if none does.
// One that has taken the resource already comes first.
func (p Peers) Heir(ctx context.Context, rec *record.Record) (heir *identity.Heir, err error) {
	objects, err := p.sinceDeletion(ctx)
	if err != nil {
		return nil, outcome.KubernetesError("looking for another object that names the resource", err)
	}
	resource := identity.Resource{Account: rec.Location.OwnerAccountID, ARN: rec.Location.ARN, Fields: rec.Identity}
	resource.Incarnation = rec.Incarnation
	if len(resource.Fields) == 0 {
		resource.Fields = identity.Of(p.Kind, tree.Of(p.Self)) // ACK stores none.
	}
	if !p.Service.Global {
		resource.Region = rec.Location.Region
	}
	mentions := p.mayName(resource)
	for _, cached := range objects {
		plain := !p.namesIndirectly() && cached.GetAnnotations()[annotation.AdoptionFields] == ""
		if cached.GetUID() == p.Self.GetUID() || annotation.IsReadOnly(&cached, p.Kind) || p.goesFirst(&cached) ||
			plain && !mentions(&cached) {
			continue
		}
		peer := packed.Unpack(&cached)
		theirs, err := record.Read(peer, p.Kind)
		if err != nil || theirs.HandedTo != "" {
			continue
		}
		pinned := theirs.MayExist() && isPinnedTo(peer, theirs, p.Kind, resource)
		switch {
		case pinned && theirs.Bound && (theirs.Incarnation == rec.Incarnation || rec.Incarnation == ""):
			return &identity.Heir{Name: peer.GetName(), Bound: true}, nil
		case peer.GetDeletionTimestamp() != nil:
		case pinned, !theirs.MayExist() && p.names(ctx, peer, rec, resource):
			heir = &identity.Heir{Name: peer.GetName()}
		}
	}
	stays := func(peer unstructured.Unstructured) bool {
		return peer.GetName() == rec.AwaitedHeir && peer.GetDeletionTimestamp() == nil
	}
	if heir == nil && rec.AwaitedHeir != "" && !slices.ContainsFunc(objects, stays) {
		heir = &identity.Heir{Name: rec.AwaitedHeir, Left: true}
	}
	return heir, nil
}

// mayName returns a quick test that passes each object with the resource's name, in any spelling that the kind allows.
func (p Peers) mayName(resource identity.Resource) func(*unstructured.Unstructured) bool {
	mentioning := packed.Mentioning
	for _, field := range p.Kind.Fields {
		switch {
		case !slices.Contains(p.Kind.Identity, field.Path):
		case field.Equal != nil:
			return func(*unstructured.Unstructured) bool { return true }
		case field.Compare == parts.CompareIgnoreCase:
			mentioning = packed.MentioningInAnyCase
		}
	}
	return mentioning(append(slices.Collect(maps.Values(resource.Fields)), resource.ARN, substitutionMark)...)
}

// goesFirst reports whether an object was deleted before Self, and so cannot be its heir. Two that
// were deleted in one second must not each leave the resource to the other.
func (p Peers) goesFirst(peer metav1.Object) bool {
	theirs, ours := peer.GetDeletionTimestamp(), p.Self.GetDeletionTimestamp()
	return theirs != nil && cmp.Or(
		theirs.Compare(ours.Time), peer.GetCreationTimestamp().Compare(p.Self.GetCreationTimestamp().Time),
		cmp.Compare(peer.GetName(), p.Self.GetName())) < 0
}

// namesIndirectly reports whether an object of the kind can name a resource without spelling out its identity.
func (p Peers) namesIndirectly() bool {
	fields := identity.NamingFields(p.Kind)
	return len(fields) > 0 && !p.Kind.Named() || slices.ContainsFunc(fields, func(path tree.Path) bool {
		return len(p.referencesInto(path)) > 0
	})
}

// referencesInto returns those that can fill a field, which has one for each kind that it takes.
func (p Peers) referencesInto(path tree.Path) []parts.Reference {
	return slices.DeleteFunc(slices.Clone(p.Kind.References), func(reference parts.Reference) bool {
		parent, _ := reference.Field.Split()
		return parent.Child(reference.Into) != path
	})
}

// names reports whether an object with no resource may mean that of Self. A wrong yes only costs a
// wait: the object then makes a resource of its own, and its record says so.
func (p Peers) names(ctx context.Context, peer *unstructured.Unstructured, rec *record.Record, resource identity.Resource) bool {
	given := annotation.Parse(peer, p.Service, p.Kind).Adoption.Fields
	ours := remote.Remembered(p.Kind, rec)
	policies := diff.NewPolicies(p.Kind.Fields)
	for path, text := range given {
		if !path.Within("spec") {
			return text == cmp.Or(ours.Get(path).Text(), resource.Fields[string(path)])
		}
	}
	fields := identity.NamingFields(p.Kind)
	for _, path := range fields {
		theirs, known := p.valueOf(ctx, peer, path)
		theirs = cmp.Or(theirs, given[path])
		own := resource.Fields[string(path)]
		if own == "" {
			own, _ = p.valueOf(ctx, p.Self, path)
		}
		omitted := policies.Default(path)
		theirs, own = cmp.Or(theirs, omitted.Text()), cmp.Or(own, omitted.Text())
		mayBeLeftOut := !policies[path].Required && !omitted.Exists() && len(fields) > 1 && (theirs == "" || own == "")
		if !known && own != "" && !p.couldBecome(peer, path, own) {
			return false
		}
		if known && !mayBeLeftOut && !policies.Satisfied(path, tree.String(parts.MaskPasswords(theirs)), tree.String(own)) {
			return false
		}
	}
	return len(fields) > 0
}

// couldBecome reports whether a field that waits for a substitution may yet have a value.
func (p Peers) couldBecome(peer *unstructured.Unstructured, path tree.Path, value string) bool {
	written := tree.Of(peer).Get(path)
	if !written.IsString() || written.Equal(tree.Of(p.Self).Get(path)) {
		return true
	}
	// Names alone could become anything, so one broken object would hold up every deletion of its kind.
	if substitution.CouldBecome(written.Text(), "") {
		return time.Since(peer.GetCreationTimestamp().Time) <= targetGrace
	}
	return substitution.CouldBecome(written.Text(), value)
}

// valueOf returns the text of a field. It follows a reference even to a target that is not Ready,
// as one that is itself being renamed is not. It reports false if the value has yet to be known.
func (p Peers) valueOf(ctx context.Context, object *unstructured.Unstructured, path tree.Path) (text string, known bool) {
	whole, references := substitution.Applied(p.Kind, tree.Of(object)), p.referencesInto(path)
	set := slices.IndexFunc(references, func(reference parts.Reference) bool { return whole.Get(reference.Field).Exists() })
	waits := func(value tree.Value) bool { return slices.Contains(value.Strings(), plan.Unresolved) }
	switch {
	case waits(whole.Get(path)), set >= 0 && waits(whole.Get(references[set].Field)):
		return "", false
	case set < 0:
		return whole.Get(path).Text(), true
	}
	reference := references[set]
	from := whole.Get(reference.Field).Field("from")
	key := refs.Key{Service: reference.Service, Kind: reference.Kind, Namespace: object.GetNamespace(), Name: from.Field("name").Text()}
	if namespace := from.Field("namespace").Text(); namespace != "" && p.Options.EnableCrossNamespace {
		key.Namespace = namespace
	}
	target := p.Lookup(ctx, key, reference.Plural)
	if target.Err == nil && !target.Object.Exists() {
		return "", time.Since(object.GetCreationTimestamp().Time) > targetGrace
	}
	text = refs.ValueAt(target.Object, reference.From).Text()
	return text, text != ""
}
