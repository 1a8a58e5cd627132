package forecast

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/manifest"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

const (
	sharedGroup = "services.k8s.aws"
	version     = "v1alpha1"
)

// inputs are the kinds, other than the services' own, that a pass reads.
var inputs = map[schema.GroupKind]struct {
	resource   schema.GroupVersionResource
	namespaced bool
}{
	{Kind: "Namespace"}: {snapshot.Namespaces, false},
	{Kind: "ConfigMap"}: {snapshot.ConfigMaps, true},
	{Kind: "Secret"}:    {snapshot.Secrets, true},
	{Group: sharedGroup, Kind: "IAMRoleSelector"}: {
		schema.GroupVersionResource{Group: sharedGroup, Version: version, Resource: "iamroleselectors"}, false,
	},
}

// apply lays the manifests over the snapshot, and returns the namespaces that they are in.
func (f *forecast) apply(ctx context.Context, in Input) (namespaces []string, _ error) {
	var wanted []manifest.Object
	var faults []error
	matched := false
	for _, written := range in.Objects {
		kind := written.GroupVersionKind()
		_, isInput := inputs[kind.GroupKind()]
		_, table := f.Kind(kind.Group, kind.Kind)
		if !in.Selector.Matches(labels.Set(written.GetLabels())) {
			if table != nil {
				f.Note(fmt.Sprintf("%s: %s %s is not planned, since it does not match -l", written.Where(), kind.Kind, written.GetName()))
			}
			continue
		}
		matched = true
		written.SetNamespace(f.namespaceOf(written, in.Namespace))
		// Helm lets a chart put other kinds in other namespaces.
		switch namespace := written.GetNamespace(); {
		case namespace == "", slices.Contains(namespaces, namespace):
		case namespace == in.Namespace, !in.ExplicitNamespace:
			namespaces = append(namespaces, namespace)
		case table != nil:
			faults = append(faults, fmt.Errorf("%s: the object is in the namespace %q, and --namespace says %q",
				written.WhereIs("metadata.namespace"), namespace, in.Namespace))
		}
		switch {
		case table != nil:
			wanted, faults = append(wanted, written), append(faults, checkShape(written))
		case isInput:
			wanted = append(wanted, written)
		default:
			faults = append(faults, f.checkForeign(written))
		}
	}
	if err := errors.Join(append(faults, manifest.Unique(wanted))...); err != nil {
		return nil, err
	}
	if !matched {
		return nil, fmt.Errorf("no object in the manifests matches the selector %q", in.Selector)
	} else if len(namespaces) == 0 {
		namespaces = []string{in.Namespace}
	}
	for _, written := range wanted {
		lay := f.laySubject
		if _, isInput := inputs[written.GroupVersionKind().GroupKind()]; isInput {
			lay = f.layInput
		}
		if err := lay(ctx, written); err != nil {
			return nil, fmt.Errorf("%s: %s %s: %w", written.Where(), written.GetKind(), written.GetName(), err)
		}
	}
	return namespaces, nil
}

// namespaceOf returns where an object would go; empty for a kind that has no namespace.
func (f *forecast) namespaceOf(written manifest.Object, usual string) string {
	kind := written.GroupVersionKind().GroupKind()
	if input, isInput := inputs[kind]; isInput && !input.namespaced || f.Cluster.IsClusterWide(kind) {
		return ""
	}
	return cmp.Or(written.GetNamespace(), usual)
}

// checkShape refuses what the API server would, and a pass never sees.
func checkShape(written manifest.Object) error {
	if got := written.GroupVersionKind().Version; got != version {
		return fmt.Errorf("%s: a %s has the version %s, not %s", written.WhereIs("apiVersion"), written.GetKind(), version, got)
	}
	known := []string{"apiVersion", "kind", "metadata", "spec", "status"}
	for _, name := range tree.Of(written.Unstructured).Keys() {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s: unknown field %q%s", written.WhereIs(name), name, suggest.Hint(name, known))
		}
	}
	return nil
}

// checkForeign tells another program's object from a slip, which would drop one of ours from the plan unseen.
func (f *forecast) checkForeign(written manifest.Object) error {
	kind := written.GroupVersionKind()
	for _, service := range f.Services {
		kinds := options.KindNames(service)
		_, nearGroup := suggest.Nearest(kind.Group, []string{service.Group()})
		switch {
		case kind.Group == service.Group():
			return fmt.Errorf("%s: %s has no kind %q%s", written.WhereIs("kind"), kind.Group, kind.Kind, suggest.Hint(kind.Kind, kinds))
		case !slices.Contains(kinds, kind.Kind):
		case suggest.OneSlip(kind.Group, service.Group()), nearGroup && strings.HasPrefix(kind.Group, service.Name+".serv"):
			return fmt.Errorf("%s: no %s has the group %q; did you mean %q?",
				written.WhereIs("apiVersion"), kind.Kind, kind.Group, service.Group())
		}
	}
	if strings.HasSuffix(kind.Group, "."+sharedGroup) {
		f.Note(fmt.Sprintf("%s: %s %s is not planned, since this program lacks %s", written.Where(), kind.Kind, written.GetName(), kind.Group))
	}
	return nil
}

func (f *forecast) laySubject(ctx context.Context, written manifest.Object) error {
	service, kind := f.Kind(written.GroupVersionKind().Group, written.GetKind())
	resource, namespace := snapshot.Resource(service.Name, kind.Plural), written.GetNamespace()
	stored, err := f.Cluster.Stored(ctx, resource, namespace, written.GetName())
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	if !f.Cluster.Serves(ctx, resource, namespace) {
		f.Note("The cluster lacks the CRD " + resource.GroupResource().String() + ", which applying needs")
	}
	object, err := applied(stored, written.Unstructured, f.Now())
	if err != nil {
		return err
	}
	f.Cluster.Lay(resource, object)
	key := refs.Key{Service: service.Name, Kind: kind.Name, Namespace: namespace, Name: written.GetName()}
	f.subjects[key] = &subject{key: key, kind: kind, object: object, stored: stored, written: &written}
	return nil
}

func (f *forecast) layInput(ctx context.Context, written manifest.Object) error {
	resource := inputs[written.GroupVersionKind().GroupKind()].resource
	stored, err := f.Cluster.Stored(ctx, resource, written.GetNamespace(), written.GetName())
	if apierrors.IsForbidden(err) && resource == snapshot.Secrets {
		return nil // An object that needs it says that it could not be read.
	} else if client.IgnoreNotFound(err) != nil && !apierrors.IsForbidden(err) {
		return err
	}
	object, err := applied(stored, written.Unstructured, f.Now())
	if err != nil {
		return err
	}
	f.Cluster.Lay(resource, object)
	if stored == nil || !tree.Of(stored).Field("data").Equal(tree.Of(object).Field("data")) {
		object.SetResourceVersion(object.GetResourceVersion() + "+")
		if object.GetNamespace() != "" {
			f.edited[refs.Key{Kind: object.GetKind(), Namespace: object.GetNamespace(), Name: object.GetName()}] = true
		}
	}
	return nil
}
