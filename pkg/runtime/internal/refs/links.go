package refs

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ackord/ackord/internal/catalog"
	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Link is a place in which one object names another, or a ConfigMap.
type Link struct {
	Key
	// Plural is empty if the kind is not known.
	Plural string
	// Field is the ...Ref field or the substitution. From is the path that it reads, or the ConfigMap's key.
	Field, From tree.Path
}

const configMapKind = "ConfigMap"

// IsConfigMap reports whether the key is a ConfigMap's, and no AWS object's.
func (k Key) IsConfigMap() bool { return k.Service == "" && k.Kind == configMapKind }

// Named lists all that an object names, by ...Ref or by substitution. It passes over what is malformed, and a ...Ref
// whose name holds a substitution that has no value in the object's status.
func Named(kind *parts.Kind, object tree.Value) []Link {
	links, kinds := Links(substitution.ReferencesOf(kind), object), substitution.Kinds(catalog.Shipped())
	for index, link := range links {
		if !link.IsConfigMap() {
			links[index].Plural = kinds.Find(link.Service, link.Kind).Plural
		}
		for _, reference := range kind.References {
			if reference.Field == link.Field {
				links[index].Plural, links[index].From = reference.Plural, reference.From
			}
		}
	}
	return links
}

// Links is Named for an object of another service. It knows no object's plural, nor what a ...Ref reads.
func Links(references []catalog.Reference, object tree.Value) []Link {
	var links []Link
	own := object.Get("metadata.namespace").Text()
	if len(references) > 0 {
		object = substitution.Applied(nil, object)
	}
	for _, reference := range references {
		for _, field := range object.Select(tree.Path(reference.Field)) {
			items := []tree.Value{field}
			if field.IsList() {
				items = field.Items()
			}
			for _, item := range items {
				key := Key{
					Service: reference.Service, Kind: reference.Kind, Name: item.Get("from.name").Text(),
					Namespace: cmp.Or(item.Get("from.namespace").Text(), own),
				}
				if key.Name != "" && !key.isUnresolved() {
					links = append(links, Link{Key: key, Field: tree.Path(reference.Field)})
				}
			}
		}
	}
	sources := substitution.Declared(object)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		link := sourceLink(sources[name], own)
		link.Field = substitution.Declarations.Child(name)
		links = append(links, link)
	}
	return links
}

func (k Key) isUnresolved() bool { return k.Name == plan.Unresolved || k.Namespace == plan.Unresolved }

func sourceLink(source core.Substitution, namespace string) Link {
	if from := source.ConfigMapKeyRef; from != nil {
		key := Key{Kind: configMapKind, Namespace: namespace, Name: from.Name}
		return Link{Key: key, Plural: "configmaps", From: tree.Path(from.Key)}
	}
	from := source.ObjectFieldRef
	key := Key{Service: from.Service, Kind: from.Kind, Namespace: cmp.Or(from.Namespace, namespace), Name: from.Name}
	return Link{Key: key, From: tree.Path(substitution.PathOf(from))}
}
