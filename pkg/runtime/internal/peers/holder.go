package peers

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Holder names another object that has, or is creating, a resource; empty if none does.
func (p Peers) Holder(ctx context.Context, resource identity.Resource) (string, error) {
	objects := p.Cached(ctx, "")
	if !p.Kind.AlwaysTagged() {
		// No owner tag will point to a holder in another instance's share.
		var err error
		if objects, err = p.everyShare(ctx, ""); err != nil {
			return "", outcome.KubernetesError("looking for another object that has the resource", err)
		}
	}
	for peer := range p.mentioning(objects, resource) {
		if Holds(peer, p.Kind, resource) {
			return "the " + p.keyOf(peer).String(), nil
		}
	}
	if tags.Cluster(resource.Owner) != p.ClusterID {
		return "", nil
	}
	// The tag does not name a kind, and two kinds may describe one resource.
	for _, kind := range p.Service.Kinds {
		switch owner, err := p.taggedOwner(ctx, kind, resource.Owner); {
		case err != nil:
			return "", outcome.KubernetesError("looking for "+resource.Owner+", which owns the resource", err)
		case owner == nil || owner.GetUID() == p.Self.GetUID():
		case Holds(owner, kind, resource) && (kind == p.Kind || resource.ARN != ""),
			// An object that has just been restored, or is adopting, has yet to say so in status.
			kind == p.Kind && !tree.Of(owner).Get("status.ackResourceMetadata").Exists() && !annotation.IsReadOnly(owner, kind):
			return "the " + p.keyOf(owner).String(), nil
		}
	}
	return "", nil
}

// HolderOfOtherKind names the object of another kind that has a resource, and has this one's name and so its owner
// tag; empty if there is none. Kinds that can describe one resource delete it alike, so only those are asked.
func (p Peers) HolderOfOtherKind(ctx context.Context, resource identity.Resource) (string, error) {
	for _, kind := range p.Service.Kinds {
		if kind.Name == p.Kind.Name || kind.Delete.Operation != p.Kind.Delete.Operation {
			continue
		}
		switch owner, err := p.taggedOwner(ctx, kind, resource.Owner); {
		case err != nil:
			return "", outcome.KubernetesError("looking for a "+kind.Name+" of this name", err)
		case owner != nil && Holds(owner, kind, resource):
			return "the " + p.keyOf(owner).String(), nil
		}
	}
	return "", nil
}

// mentioning unpacks the other objects in which a resource's name or ARN occurs.
func (p Peers) mentioning(objects []unstructured.Unstructured, resource identity.Resource) iter.Seq[*unstructured.Unstructured] {
	mentions := packed.Mentioning(append(slices.Collect(maps.Values(resource.Fields)), resource.ARN)...)
	return func(yield func(*unstructured.Unstructured) bool) {
		for _, cached := range objects {
			if mentions(&cached) && cached.GetUID() != p.Self.GetUID() && !yield(packed.Unpack(&cached)) {
				return
			}
		}
	}
}

// taggedOwner reads the object that an owner tag names; nil if it is gone.
func (p Peers) taggedOwner(ctx context.Context, kind *parts.Kind, owner string) (*unstructured.Unstructured, error) {
	namespace, name, _ := strings.Cut(strings.TrimPrefix(owner, p.ClusterID+"/"), "/")
	list, filters := p.newList(kind), []client.ListOption{client.InNamespace(namespace)}
	if shortened := strings.Contains(name, ":"); !shortened {
		filters = append(filters, client.MatchingFields{"metadata.name": name})
	}
	if err := p.Live.List(ctx, list, filters...); err != nil && !meta.IsNoMatchError(err) {
		return nil, client.IgnoreNotFound(err)
	}
	for _, object := range list.Items {
		if tags.Owner(p.ClusterID, object.GetNamespace(), object.GetName()) == owner {
			return &object, nil
		}
	}
	return nil, nil
}

// Holds reports whether an object's record says that it has, or is creating, the resource.
func Holds(object *unstructured.Unstructured, kind *parts.Kind, resource identity.Resource) bool {
	rec, err := record.Read(object, kind)
	if err != nil {
		// A newer controller's record may say anything.
		return resource.ARN != "" && tree.Of(object).Get(parts.PathARN).Text() == resource.ARN
	}
	return rec.MayExist() && rec.HandedTo == "" && isPinnedTo(object, rec, kind, resource)
}

func isPinnedTo(object *unstructured.Unstructured, rec *record.Record, kind *parts.Kind, resource identity.Resource) bool {
	switch pinned := rec.Location; {
	case pinned.ARN != "" && resource.ARN != "":
		return pinned.ARN == resource.ARN
	case pinned.OwnerAccountID != resource.Account, resource.Region != "" && pinned.Region != resource.Region:
		return false
	}
	// ACK stores no identity, and spec lacks a name that comes from a reference.
	fields := identity.Of(kind, tree.Of(object))
	maps.Copy(fields, rec.Identity)
	policies, agreed := diff.NewPolicies(kind.Fields), false
	for _, path := range kind.Identity {
		omitted := policies.Default(path)
		theirs, ours := cmp.Or(fields[string(path)], omitted.Text()), cmp.Or(resource.Fields[string(path)], omitted.Text())
		switch {
		case !omitted.Exists() && (theirs == "" || ours == ""):
			// An optional part with no default may be given on one side only.
		case theirs == ours, policies.Satisfied(path, tree.String(theirs), tree.String(ours)):
			agreed = true
		case policies[path].Equal == nil || rec.Incarnation == "" || rec.Incarnation != resource.Incarnation:
			// Of two spellings that a hook cannot tell to be one name, only the incarnation can.
			return false
		}
	}
	return agreed
}
