package importer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/peers"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// objects answers questions about the cluster's objects. It is not safe for concurrent use.
type objects struct {
	Config
	// mentions holds, for a kind and namespace, the objects by each text that may name their resources.
	mentions map[listing]map[string][]object
}

type listing struct {
	kind      *parts.Kind
	namespace string
}

// object is one that the cluster has.
type object struct {
	*unstructured.Unstructured
	kind survey.Kind
}

func (o object) String() string {
	return fmt.Sprintf("the %s %s/%s", o.kind.Name, o.GetNamespace(), o.GetName())
}

func (o object) get(path tree.Path) tree.Value { return tree.Of(o.Unstructured).Get(path) }

// isPlaced reports whether the object's status says where its resource is.
func (o object) isPlaced() bool { return o.get("status.ackResourceMetadata.ownerAccountID").Exists() }

// wanted returns the names and ids by which spec and adoption-fields ask for a resource.
func (o object) wanted() map[string]string {
	fields := identity.Of(o.kind.Kind, tree.Object().WithField("spec", o.get("spec")))
	for path, value := range annotation.Parse(o, o.kind.Service, o.kind.Kind).Adoption.Fields {
		fields[string(path)] = value
	}
	return fields
}

// asksFor reports whether an object that has no resource yet names this one.
func (o object) asksFor(item *survey.Item) bool {
	wanted := o.wanted()
	for path, value := range wanted {
		if item.Existing.Value(tree.Path(path)).Text() != value {
			return false
		}
	}
	// A parent alone names nothing, and nor does a name whose parent is still to be resolved.
	whole := !slices.ContainsFunc(o.kind.Identity, func(path tree.Path) bool {
		optional := slices.ContainsFunc(
			o.kind.Fields,
			func(f parts.Field) bool { return f.Path == path && !f.Required },
		)
		return wanted[string(path)] == "" && !optional && (o.kind.Named() || !path.Within("spec"))
	})
	return o.isFree() && len(wanted) > 0 && (whole || wanted[string(parts.PathARN)] != "")
}

func (o object) isFree() bool { return !o.isPlaced() && !annotation.IsReadOnly(o, o.kind.Kind) }

// mayYetTake reports whether an object with a resource's owner tag may still come to it, as a restored one does.
func (o object) mayYetTake(item *survey.Item) bool {
	for path, value := range o.wanted() {
		if item.Existing.Value(tree.Path(path)).Text() != value {
			return false
		}
	}
	return o.isFree()
}

// in returns a kind's objects in a namespace, or in all.
func (c *objects) in(ctx context.Context, kind survey.Kind, namespace string) ([]object, error) {
	stored, err := c.Cluster.List(ctx, snapshot.Resource(kind.Service.Name, kind.Plural), namespace)
	if err != nil {
		return nil, fmt.Errorf("looking for %s objects: %w", kind, err)
	}
	all := make([]object, len(stored))
	for index := range stored {
		all[index] = object{&stored[index], kind}
	}
	return all, nil
}

// mentioning returns the objects, of a namespace or of all, in whose identity a resource's name or ARN occurs.
func (c *objects) mentioning(
	ctx context.Context,
	kind survey.Kind,
	namespace string,
	item *survey.Item,
) ([]object, error) {
	at := listing{kind.Kind, namespace}
	if c.mentions[at] == nil {
		all, err := c.in(ctx, kind, namespace)
		if err != nil {
			return nil, err
		}
		index := map[string][]object{}
		for _, o := range all {
			texts := slices.Concat(o.get(parts.PathARN).Strings(), o.get("status.ownership.identity").Strings(),
				slices.Collect(maps.Values(o.wanted())), slices.Collect(maps.Values(identity.Of(kind.Kind, o.get("")))))
			for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
				index[text] = append(index[text], o)
			}
		}
		if c.mentions == nil {
			c.mentions = map[listing]map[string][]object{}
		}
		c.mentions[at] = index
	}
	resource := item.Existing.Resource()
	var found []object
	for _, text := range append(slices.Sorted(maps.Values(resource.Fields)), resource.ARN) {
		found = append(found, c.mentions[at][text]...)
	}
	return found, nil
}

// find returns the object that has a resource; nil if none does. It looks in every namespace, or in home alone if
// the user may read no more.
func (c *objects) find(ctx context.Context, item *survey.Item, home string) (*object, error) {
	candidates, err := c.mentioning(ctx, item.Kind, metav1.NamespaceAll, item)
	if apierrors.IsForbidden(err) {
		if item.Kind.Tagging == nil {
			c.Note("You may not list objects in all namespaces, so one elsewhere may have a resource that has no tags")
		}
		candidates, err = c.mentioning(ctx, item.Kind, home, item)
	}
	for _, candidate := range candidates {
		if peers.Holds(candidate.Unstructured, item.Kind.Kind, item.Existing.Resource()) {
			return &candidate, nil
		}
	}
	return nil, err
}

func (c *objects) held(ctx context.Context, item *survey.Item, home string) (bool, error) {
	found, err := c.find(ctx, item, home)
	return found != nil, err
}

func (c *objects) heldIn(ctx context.Context, item *survey.Item, namespace string) (bool, error) {
	found, err := c.find(ctx, item, namespace)
	return found != nil && found.GetNamespace() == namespace, err
}

// holder names the object that has a resource, or one of a namespace that asks for it; empty if there is none.
func (c *objects) holder(ctx context.Context, item *survey.Item, namespace string) (string, error) {
	if found, err := c.find(ctx, item, namespace); err != nil {
		return "", err
	} else if found != nil {
		return found.String(), nil
	}
	candidates, err := c.mentioning(ctx, item.Kind, namespace, item)
	for _, candidate := range candidates {
		if candidate.asksFor(item) {
			return candidate.String(), nil
		}
	}
	return "", err
}
