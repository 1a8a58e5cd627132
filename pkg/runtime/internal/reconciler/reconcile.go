package reconciler

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// reconciler schedules the passes of one kind.
type reconciler struct {
	*Set
	kind    *parts.Kind
	engine  *engine.Engine
	cluster *cluster.Kind
	lookup  refs.Lookup
	roles   *placement.Directory
	workers workers
	// queue is set, under the mutex of the set, once the controller runs.
	queue queue

	memoriesMutex sync.Mutex
	memories      map[types.NamespacedName]*memory
	vanished      *vanished
}

// Reconcile implements reconcile.Reconciler. A pass has a goroutine of its own, since the deep
// stack of an SDK call would stay with a worker, and most workers are idle.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (result reconcile.Result, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
			}
		}()
		result.RequeueAfter, err = r.reconcile(ctx, request.NamespacedName)
	}()
	<-done
	return result, err
}

// reconcile gives an object a pass if it is its turn, and returns the wait before the next.
func (r *reconciler) reconcile(ctx context.Context, name types.NamespacedName) (time.Duration, error) {
	object, m, err := r.fetch(ctx, name)
	if err == nil {
		m.mayVanish = nil
	}
	gone := apierrors.IsNotFound(err) || err == nil && object.GetDeletionTimestamp() != nil && !record.IsFinalized(object)
	switch {
	case errors.Is(err, errGoneSinceCached):
		return 0, nil
	case err != nil && !gone:
		return 0, err
	case !r.cleanUpAfter(ctx, name):
		return vanishedRetry, nil
	case gone:
		r.forget(name)
		return 0, nil
	}
	m.pace.NoteInputs(inputs(object))
	v, err := r.open(ctx, object, m)
	defer v.count()
	if err != nil {
		r.rota.Leave(v.key)
		return r.Options.Resync(r.kind.Name), nil
	}
	if v.stillWaiting(ctx) {
		return unwatchedReferenceWait, nil
	}
	leave, admitted := v.admit(ctx)
	if !admitted {
		return turnedAwayWait, nil
	}
	defer leave()

	r.engine.Run(ctx, v, v.Record, &m.Engine)

	if v.Ending.MayVanish {
		m.mayVanish = v
	}
	v.wakeOthers(ctx)
	return v.nextWait(ctx)
}

// errGoneSinceCached ends a turn with no pass. The watch will bring the name back.
var errGoneSinceCached = errors.New("the cached object no longer exists")

// fetch returns an object, and what is remembered of it. The memory changes hands only when the cache does:
// were it to run ahead, the cache's copy of an object that has gone would pass for a new one, and be acted on.
func (r *reconciler) fetch(ctx context.Context, name types.NamespacedName) (*unstructured.Unstructured, *memory, error) {
	cached := r.newObject()
	if err := r.manager.GetCache().Get(ctx, name, cached); err != nil {
		if apierrors.IsNotFound(err) {
			r.memoriesMutex.Lock()
			defer r.memoriesMutex.Unlock()
			r.retire(name)
		}
		return nil, nil, err
	}
	m := r.memoryOf(name, cached.GetUID())
	if m.Store.Trusts(cached) {
		return packed.Unpack(cached), m, nil
	}
	latest := r.newObject()
	switch err := r.manager.GetAPIReader().Get(ctx, name, latest); {
	case apierrors.IsNotFound(err), err == nil && latest.GetUID() != cached.GetUID():
		m.Store.Doubt()
		return nil, nil, errGoneSinceCached
	case err != nil:
		return nil, nil, err
	}
	m.Store.Saw(latest)
	m.Store.Trusts(cached)
	return latest, m, nil
}

func (r *reconciler) key(name types.NamespacedName) refs.Key {
	return refs.Key{Service: r.Service.Name, Kind: r.kind.Name, Namespace: name.Namespace, Name: name.Name}
}

func (r *reconciler) newObject() *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(schema.GroupVersionKind{Group: r.Service.Group(), Version: "v1alpha1", Kind: r.kind.Name})
	return object
}

func digest(text string) string { return tree.String(text).Digest() }
