package forecast

import (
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
	for _, written := range in.Objects {
		if !in.Selector.Matches(labels.Set(written.GetLabels())) {
			continue
		}
		kind := written.GroupVersionKind()
		input, isInput := inputs[kind.GroupKind()]
		_, table := f.Kind(kind.Group, kind.Kind)
		switch named := written.GetNamespace(); {
		case isInput && !input.namespaced:
			written.SetNamespace("")
		case named == "":
			written.SetNamespace(in.Namespace)
		case named != in.Namespace && in.ExplicitNamespace:
			faults = append(faults, fmt.Errorf("%s: the object is in the namespace %q, and --namespace says %q",
				written.WhereIs("metadata.namespace"), named, in.Namespace))
		}
		if namespace := written.GetNamespace(); namespace != "" && !slices.Contains(namespaces, namespace) {
			namespaces = append(namespaces, namespace)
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
	if len(namespaces) == 0 && len(wanted) == 0 {
		return nil, fmt.Errorf("no object in the manifests matches the selector %q", in.Selector)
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
