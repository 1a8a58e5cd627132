package reconciler

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Another instance may be at work on the same object: shares can overlap, a label can move the
// object, and a deposed leader finishes its passes. What that instance stored must not be undone.

const pathOwnership = "status.ownership"

func ownershipOf(object *unstructured.Unstructured) tree.Value {
	return tree.Of(object).Get(pathOwnership)
}

// mayReplace reports whether state, which was worked out from the ownership base, may replace the stored one.
func mayReplace(state *engine.State, base, stored tree.Value) bool {
	if base.Equal(stored) {
		return true
	}
	// The result of a create may be the only trace of a resource. It yields only to word of another create.
	ours, errOurs := tree.Encode(state.Ownership)
	created, token := base.Field("createdAt"), stored.Get("intent.token")
	return errOurs == nil && base.Field("intent").Exists() && state.Ownership.Intent == nil && !ours.Field("createdAt").Equal(created) &&
		stored.Field("createdAt").Equal(created) && (!token.Exists() || token.Equal(base.Get("intent.token")))
}

// catchUp follows a status write that met a conflict. If the state is still worth writing, it moves
// the pass to the latest version of the object and returns true.
func (p *pass) catchUp(ctx context.Context, state *engine.State) bool {
	latest := p.newObject()
	if p.manager.GetAPIReader().Get(ctx, client.ObjectKeyFromObject(p.object), latest) != nil ||
		latest.GetUID() != p.object.GetUID() || latest.GetResourceVersion() == p.object.GetResourceVersion() {
		return false
	}
	if !tree.Of(latest).Field("status").Equal(tree.Of(p.object).Field("status")) {
		// The other's conditions are no older than ours, so only news of the resource is written over them.
		ours, err := encodeState(state, nil, p.generation)
		if err != nil || ours.Field("ownership").Equal(ownershipOf(p.object)) || !mayReplace(state, ownershipOf(p.object), ownershipOf(latest)) {
			return false
		}
	}
	p.object = latest
	return true
}

// checkIntentIsNews refuses an attempt in the same second as the last. Storing it would change nothing,
// so the instance that made the last could withdraw the intent while this one is in flight.
func (p *pass) checkIntentIsNews(intent *core.Intent) error {
	encoded, err := tree.Encode(intent)
	if err == nil && encoded.Equal(ownershipOf(p.object).Field("intent")) {
		resource := schema.GroupResource{Group: p.Service.Group(), Resource: p.kind.Plural}
		return apierrors.NewConflict(resource, p.object.GetName(), errors.New("a create was attempted within this second"))
	}
	return err
}

// checkNoOtherShareCreates follows a stored intent, so that of two objects with one name at least one
// sees the other's. With no tag to tell whose the resource is, both would take it for theirs.
func (p *pass) checkNoOtherShareCreates(ctx context.Context, state *engine.State) error {
	if p.Options.WatchSelector == nil || p.kind.Tagging != nil || !p.kind.Named() || state.Ownership.Bound {
		return nil
	}
	holder, err := p.Holder(ctx, engine.Resource{Account: state.Metadata.OwnerAccountID, Region: state.Metadata.Region, Identity: state.Ownership.Identity})
	if holder != "" {
		return fmt.Errorf("%s has, or is creating, a resource of this name", holder)
	}
	return err
}

// everyShare returns a namespace's objects of this kind whatever their labels; those of every
// watched namespace if it is empty. They must not be changed.
func (p *pass) everyShare(ctx context.Context, namespace string) ([]unstructured.Unstructured, error) {
	if p.Options.WatchSelector == nil {
		return p.cachedObjects(ctx, namespace), nil
	}
	namespaces := []string{namespace}
	if namespace == "" && len(p.Options.WatchNamespaces) > 0 {
		namespaces = p.Options.WatchNamespaces
	}
	var all []unstructured.Unstructured
	for _, namespace := range namespaces {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(p.object.GroupVersionKind().GroupVersion().WithKind(p.kind.Name + "List"))
		if err := p.manager.GetAPIReader().List(ctx, list, client.InNamespace(namespace)); err != nil {
			return nil, err
		}
		all = append(all, list.Items...)
	}
	return all, nil
}
