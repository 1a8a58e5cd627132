// Package snapshot reads each part of a cluster once, and can lay objects over it that are not there.
package snapshot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
)

// pageSize is kubectl's.
const pageSize = 500

// The resources of Kubernetes itself that a pass reads.
var (
	Namespaces = schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}
	ConfigMaps = schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}
	Secrets    = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
)

const groupSuffix = "services.k8s.aws"

// Resource returns that of a service's kind.
func Resource(service, plural string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: service + "." + groupSuffix, Version: "v1alpha1", Resource: plural}
}

// place is one object or, with no name, one list.
type place struct {
	resource        schema.GroupVersionResource
	namespace, name string
}

// Snapshot is safe for concurrent use. The objects that it returns are shared, and must not be changed.
type Snapshot struct {
	client dynamic.Interface
	// version is the resource version that lists ask for; empty is the latest.
	version string
	// served is nil until the snapshot is told what the cluster serves.
	served      map[schema.GroupResource]bool
	clusterWide map[schema.GroupKind]bool

	mutex sync.Mutex
	reads map[place]func() ([]unstructured.Unstructured, error)
	laid  map[place]*unstructured.Unstructured
}

// New returns a snapshot that has read nothing yet.
func New(client dynamic.Interface) *Snapshot {
	return &Snapshot{
		client: client,
		reads:  map[place]func() ([]unstructured.Unstructured, error){}, laid: map[place]*unstructured.Unstructured{},
	}
}

// Serving tells a new snapshot what discovery lists. No other kind is asked for: the API server would tell
// most users that it is forbidden, not that it is missing.
func (s *Snapshot) Serving(lists []*metav1.APIResourceList) {
	s.served, s.clusterWide = map[schema.GroupResource]bool{}, map[schema.GroupKind]bool{}
	for _, list := range lists {
		version, _ := schema.ParseGroupVersion(list.GroupVersion) // The API server wrote it.
		for _, resource := range list.APIResources {
			if !strings.Contains(resource.Name, "/") {
				s.served[version.WithResource(resource.Name).GroupResource()] = true
				s.clusterWide[version.WithKind(resource.Kind).GroupKind()] = !resource.Namespaced
			}
		}
	}
}

// ListFromCache has a new snapshot take lists from the API server's cache, as the controllers' watches do.
// The latest list would wait for etcd to confirm it.
func (s *Snapshot) ListFromCache() { s.version = "0" }

// IsClusterWide reports whether a kind is known to have no namespace.
func (s *Snapshot) IsClusterWide(kind schema.GroupKind) bool { return s.clusterWide[kind] }

// Lay has Get and List show an object, in place of any of its name.
func (s *Snapshot) Lay(resource schema.GroupVersionResource, object *unstructured.Unstructured) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.laid[place{resource, object.GetNamespace(), object.GetName()}] = object
}

// Get returns the object that was laid, or else the stored one.
func (s *Snapshot) Get(
	ctx context.Context, resource schema.GroupVersionResource, namespace, name string,
) (*unstructured.Unstructured, error) {
	s.mutex.Lock()
	laid := s.laid[place{resource, namespace, name}]
	s.mutex.Unlock()
	if laid != nil {
		return laid, nil
	}
	return s.Stored(ctx, resource, namespace, name)
}

// Stored returns what the cluster has. One list serves all the AWS objects of a kind and namespace.
// Secrets and the like are many and mostly of no concern, so each is read alone.
func (s *Snapshot) Stored(
	ctx context.Context, resource schema.GroupVersionResource, namespace, name string,
) (*unstructured.Unstructured, error) {
	at := place{resource, namespace, name}
	if strings.HasSuffix(resource.Group, groupSuffix) {
		at.name = ""
	}
	objects, err := s.read(ctx, at)
	if err != nil {
		return nil, err
	}
	if index, found := slices.BinarySearchFunc(objects, name, func(o unstructured.Unstructured, name string) int {
		return strings.Compare(o.GetName(), name)
	}); found {
		return &objects[index], nil
	}
	return nil, apierrors.NewNotFound(resource.GroupResource(), name)
}

// List returns the stored and the laid objects of a namespace, or of all. A kind with no CRD has no stored ones.
func (s *Snapshot) List(
	ctx context.Context, resource schema.GroupVersionResource, namespace string,
) ([]unstructured.Unstructured, error) {
	stored, err := s.read(ctx, place{resource, namespace, ""})
	if err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	objects := slices.DeleteFunc(slices.Clone(stored), func(o unstructured.Unstructured) bool {
		return s.laid[place{resource, o.GetNamespace(), o.GetName()}] != nil
	})
	for at, object := range s.laid {
		if at.resource == resource && (namespace == "" || at.namespace == namespace) {
			objects = append(objects, *object)
		}
	}
	slices.SortFunc(objects, byName)
	return objects, nil
}

// Serves reports whether the cluster has a resource's CRD.
func (s *Snapshot) Serves(ctx context.Context, resource schema.GroupVersionResource, namespace string) bool {
	_, err := s.read(ctx, place{resource, namespace, ""})
	return !apierrors.IsNotFound(err)
}

func (s *Snapshot) read(ctx context.Context, at place) ([]unstructured.Unstructured, error) {
	s.mutex.Lock()
	if s.reads[at] == nil {
		s.reads[at] = sync.OnceValues(func() ([]unstructured.Unstructured, error) { return s.fetch(ctx, at) })
	}
	read := s.reads[at]
	s.mutex.Unlock()
	return read()
}

func (s *Snapshot) fetch(ctx context.Context, at place) ([]unstructured.Unstructured, error) {
	if s.served != nil && !s.served[at.resource.GroupResource()] {
		return nil, apierrors.NewNotFound(at.resource.GroupResource(), at.name)
	}
	objects := s.client.Resource(at.resource).Namespace(at.namespace)
	if at.name != "" {
		object, err := objects.Get(ctx, at.name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		return []unstructured.Unstructured{*object}, nil
	}
	var all []unstructured.Unstructured
	for options := (metav1.ListOptions{Limit: pageSize, ResourceVersion: s.version}); ; options.ResourceVersion = "" {
		page, err := objects.List(ctx, options)
		if err != nil {
			return nil, err
		}
		if all, options.Continue = append(all, page.Items...), page.GetContinue(); options.Continue == "" {
			slices.SortFunc(all, byName)
			return all, nil
		}
	}
}

func byName(a, b unstructured.Unstructured) int {
	return cmp.Or(strings.Compare(a.GetName(), b.GetName()), strings.Compare(a.GetNamespace(), b.GetNamespace()))
}
