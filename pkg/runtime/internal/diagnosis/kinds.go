package diagnosis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	sharedGroup = "services.k8s.aws"
	apiVersion  = "v1alpha1"
	fieldExport = "FieldExport"
	// category stands for every kind.
	category = "aws"
)

// Kind is a kind of any service, shipped or not, or FieldExport.
type Kind struct {
	Service, Name, Plural string
	// table is nil if the command does not know the kind.
	table *parts.Kind
}

func (k Kind) resource() schema.GroupVersionResource {
	group := strings.TrimPrefix(k.Service+"."+sharedGroup, ".")
	return schema.GroupVersionResource{Group: group, Version: apiVersion, Resource: k.Plural}
}

// qualified is the kind as kubectl and RBAC know it.
func (k Kind) qualified() string { return k.resource().GroupResource().String() }

// isCalled takes what kubectl does: the kind or its plural, in any case, with or without the start of its group.
func (k Kind) isCalled(word string) bool {
	noun, group, hasGroup := strings.Cut(strings.ToLower(word), ".")
	return (noun == strings.ToLower(k.Name) || noun == k.Plural) &&
		(!hasGroup || strings.HasPrefix(k.resource().Group+".", group+"."))
}

// Kinds is a list of kinds.
type Kinds []Kind

// KindsOf returns the kinds of some services.
func KindsOf(services []parts.Service) Kinds {
	var kinds Kinds
	for _, service := range services {
		for _, table := range service.Kinds {
			kinds = append(kinds, Kind{service.Name, table.Name, table.Plural, table})
		}
	}
	return kinds
}

// Served asks the API server for its AWS kinds, which any user may. Those of known get their tables.
func Served(ctx context.Context, server discovery.DiscoveryInterfaceWithContext, known Kinds) (Kinds, error) {
	_, lists, err := server.ServerGroupsAndResourcesWithContext(ctx)
	// Some other API, such as that of metrics, may be down.
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, fmt.Errorf("asking the cluster for its kinds: %w", err)
	}
	var kinds Kinds
	for _, list := range lists {
		prefix, ours := strings.CutSuffix("."+list.GroupVersion, "."+sharedGroup+"/"+apiVersion)
		service := strings.TrimPrefix(prefix, ".")
		for _, resource := range list.APIResources {
			if ours && resource.Namespaced && !strings.Contains(resource.Name, "/") &&
				(service != "" || resource.Kind == fieldExport) {
				same, _ := known.find(service, resource.Kind)
				kinds = append(kinds, Kind{service, resource.Kind, resource.Name, same.table})
			}
		}
	}
	if len(kinds) == 0 {
		return nil, errors.New("the cluster has no CRDs of " + sharedGroup + ": check --context, or install a controller")
	}
	return kinds, nil
}

func (k Kinds) find(service, name string) (Kind, bool) {
	index := slices.IndexFunc(k, func(kind Kind) bool { return kind.Service == service && kind.Name == name })
	if index < 0 {
		return Kind{}, false
	}
	return k[index], true
}

// Words returns how the kinds may be spelt in an argument.
func (k Kinds) Words() []string {
	var words []string
	for _, kind := range k {
		words = append(words, strings.ToLower(kind.Name))
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

// argument is a KIND or a KIND/NAME. Several services may have a kind of that name.
type argument struct {
	text, name string
	kinds      Kinds
}

func (k Kinds) parse(texts []string) ([]argument, error) {
	// As in kubectl, a kind may be followed by its names.
	if len(texts) > 1 && !strings.Contains(strings.Join(texts, ""), "/") {
		kind, names := texts[0], texts[1:]
		texts = nil
		for _, name := range names {
			texts = append(texts, kind+"/"+name)
		}
	}
	var arguments []argument
	for _, text := range texts {
		words, name, hasName := strings.Cut(text, "/")
		if hasName && (name == "" || strings.Contains(name, "/")) {
			return nil, fmt.Errorf("%q is not of the form KIND or KIND/NAME", text)
		}
		var kinds Kinds
		for word := range strings.SplitSeq(words, ",") {
			called := slices.DeleteFunc(slices.Clone(k), func(kind Kind) bool {
				return !kind.isCalled(word) && word != category
			})
			if len(called) == 0 {
				return nil, fmt.Errorf("the cluster has no AWS kind %q%s", word, suggest.Hint(strings.ToLower(word), k.Words()))
			}
			kinds = append(kinds, called...)
		}
		arguments = append(arguments, argument{text, name, kinds})
	}
	return arguments, nil
}

func (a argument) means(entry *Entry) bool {
	return slices.Contains(a.kinds, entry.kind) && (a.name == "" || a.name == entry.Name.Name)
}
