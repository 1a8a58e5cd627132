package forecast

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
)

// listers bounds the lists that the API server gets at once.
const listers = 16

// prune marks as deleted each selected object that the manifests lack.
func (f *forecast) prune(ctx context.Context, namespaces []string, selector labels.Selector) error {
	others, err := f.others(ctx, namespaces)
	if err != nil {
		return fmt.Errorf("looking for objects to prune: %w", err)
	}
	for _, s := range others {
		if selector.Matches(labels.Set(s.stored.GetLabels())) {
			if s.object = s.stored.DeepCopy(); !s.deleted() {
				s.object.SetDeletionTimestamp(new(metav1.NewTime(f.Now())))
			}
			f.Cluster.Lay(snapshot.Resource(s.key.Service, s.kind.Plural), s.object)
			f.subjects[s.key] = s
		}
	}
	return nil
}

// others returns the namespaces' AWS objects that are no subjects yet. With an error that only says that some kind
// may not be listed, it returns the rest.
func (f *forecast) others(ctx context.Context, namespaces []string) (found []*subject, forbidden error) {
	var mutex sync.Mutex
	var listing errgroup.Group
	listing.SetLimit(listers)
	for _, namespace := range namespaces {
		for _, service := range f.Services {
			for _, kind := range service.Kinds {
				listing.Go(func() error {
					objects, err := f.Cluster.List(ctx, snapshot.Resource(service.Name, kind.Plural), namespace)
					mutex.Lock()
					defer mutex.Unlock()
					for _, object := range objects {
						key := refs.Key{Service: service.Name, Kind: kind.Name, Namespace: namespace, Name: object.GetName()}
						if f.subjects[key] == nil {
							found = append(found, &subject{key: key, kind: kind, object: &object, stored: &object})
						}
					}
					if apierrors.IsForbidden(err) {
						forbidden, err = err, nil
					}
					return err
				})
			}
		}
	}
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	return found, forbidden
}
