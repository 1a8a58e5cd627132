package reconciler

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Holder implements engine.Cluster.
func (p *pass) Holder(ctx context.Context, resource engine.Resource) (string, error) {
	peers := p.cachedObjects(ctx, "")
	if p.kind.Tagging == nil {
		// No owner tag will point to a holder in another instance's share.
		var err error
		if peers, err = p.everyShare(ctx, ""); err != nil {
			return "", fmt.Errorf("looking for another object that has the resource: %w", err)
		}
	}
	mayBePinned := packed.Mentioning(append(slices.Collect(maps.Values(resource.Identity)), resource.ARN)...)
	for _, cached := range peers {
		if !mayBePinned(&cached) || cached.GetUID() == p.object.GetUID() {
			continue
		}
		if peer := packed.Unpack(&cached); hasClaim(peer) && isPinnedTo(peer, p.kind, resource) {
			return describeObject(peer), nil
		}
	}
	if tags.Cluster(resource.Owner) != p.ClusterID {
		return "", nil
	}
	// The tag does not name a kind, and two kinds may describe one resource.
	for _, kind := range p.Service.Kinds {
		owner, err := p.taggedOwner(ctx, kind, resource.Owner)
		switch {
		case err != nil:
			return "", fmt.Errorf("looking for %s, which owns the resource: %w", resource.Owner, err)
		case owner == nil || owner.GetUID() == p.object.GetUID():
		case hasClaim(owner) && isPinnedTo(owner, kind, resource) && (kind == p.kind || resource.ARN != ""),
			// An object that has just been restored, or is adopting, has yet to say so in status.
			kind == p.kind && !tree.Of(owner).Get("status.ackResourceMetadata").Exists() && !isReadOnly(owner):
			return describeObject(owner), nil
		}
	}
	return "", nil
}

// taggedOwner reads the object that an owner tag names; nil if it is gone. It reads live, since
// the cache holds only what this controller watches.
func (p *pass) taggedOwner(ctx context.Context, kind *parts.Kind, owner string) (*unstructured.Unstructured, error) {
	namespace, name, _ := strings.Cut(strings.TrimPrefix(owner, p.ClusterID+"/"), "/")
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(p.newObject().GroupVersionKind().GroupVersion().WithKind(kind.Name + "List"))
	options := []client.ListOption{client.InNamespace(namespace)}
	if shortened := strings.Contains(name, ":"); !shortened {
		options = append(options, client.MatchingFields{"metadata.name": name})
	}
	if err := p.manager.GetAPIReader().List(ctx, list, options...); err != nil && !meta.IsNoMatchError(err) {
		return nil, client.IgnoreNotFound(err)
	}
	for _, object := range list.Items {
		if tags.Owner(p.ClusterID, object.GetNamespace(), object.GetName()) == owner {
			return &object, nil
		}
	}
	return nil, nil
}

// hasClaim reports whether an object's status says that it has, or is creating, a resource.
func hasClaim(object *unstructured.Unstructured) bool {
	ownership := tree.Of(object).Get("status.ownership")
	if !ownership.Exists() {
		// ACK wrote the status, if there is one.
		return len(object.GetFinalizers()) > 0 && !isReadOnly(object)
	}
	return !ownership.Field("handedTo").Exists() && (!ownership.Field("bound").IsZero() || ownership.Field("intent").Exists())
}

// isPinnedTo reports whether an object's status names the resource.
func isPinnedTo(object *unstructured.Unstructured, kind *parts.Kind, resource engine.Resource) bool {
	view := tree.Of(object)
	pinned := view.Get("status.ackResourceMetadata")
	if arn := pinned.Field("arn").Text(); arn != "" && resource.ARN != "" {
		return arn == resource.ARN
	}
	if pinned.Field("ownerAccountID").Text() != resource.Account || resource.Region != "" && pinned.Field("region").Text() != resource.Region {
		return false
	}
	for _, path := range kind.Identity {
		// Spec lacks a name that comes from a reference.
		if name := view.Get("status.ownership.identity").Field(string(path)); name.Exists() {
			view = view.With(path, name)
		}
	}
	// An optional part of the identity may be given on one side only.
	shared := slices.DeleteFunc(slices.Clone(kind.Identity), func(path tree.Path) bool {
		return !view.Get(path).Exists() || resource.Identity[string(path)] == ""
	})
	return len(shared) > 0 && !slices.ContainsFunc(shared, func(path tree.Path) bool { return view.Get(path).Text() != resource.Identity[string(path)] })
}

func describeObject(object *unstructured.Unstructured) string {
	return "the " + object.GetKind() + " " + object.GetNamespace() + "/" + object.GetName()
}
