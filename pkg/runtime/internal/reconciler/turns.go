package reconciler

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ackord/ackord/pkg/runtime/internal/batch"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/rota"
	"github.com/ackord/ackord/pkg/runtime/internal/share"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const resyncJitter = 0.1

const (
	// turnedAwayWait brings back an object whose turn was lost. It is usually woken much sooner.
	turnedAwayWait = time.Minute
	// How many accounts' worth of workers a kind has, for changes and for re-checks.
	workAccounts, recheckAccounts = 4, 2
)

// workers keeps re-checks apart, so that no number of them can make a change wait for a worker.
type workers struct {
	work, rechecks *share.Pool[refs.Key]
	// together is how many objects are re-checked at once, to fill a batch.
	together int
}

func (r *reconciler) newWorkers() workers {
	limit := r.Options.Workers(r.kind.Name)
	w := workers{work: share.NewPool[refs.Key](limit, workAccounts), together: 1}
	if r.kind.Batching != parts.NoBatches && r.Options.BatchWindow > 0 {
		w.together = recheckBatch(r.kind)
		limit = w.together
	}
	w.rechecks = share.NewPool[refs.Key](limit, recheckAccounts)
	return w
}

// recheckBatch halves the batch of a kind whose objects each read their own tags. That adds 2% to
// its calls, and halves the passes that are in memory at once. A list needs a full batch to pay for its pages.
func recheckBatch(kind *parts.Kind) int {
	if kind.Batching == parts.BatchByKeys && kind.Tagging != nil && kind.Tagging.Read != nil {
		return batch.Size / 2
	}
	return batch.Size
}

// admit takes one of the workers that the object's account may have. If there is none, the object is called in its turn.
func (v *visit) admit(ctx context.Context) (leave func(), ok bool) {
	namespace, _ := v.Namespace(ctx) // The pass reports the fault.
	destination := v.roles.Destination(ctx, v.Subject(namespace))
	stored := report.Stored(v.Latest())
	ready := stored.Ready()
	changed := v.memory.stirred.Load() || ready.ObservedGeneration != v.Latest().GetGeneration()
	v.routine = !changed && ready.Reason == outcome.ReasonSynced
	pool, other := v.workers.work, v.workers.rechecks
	if v.routine {
		pool, other = other, pool
	}
	other.Forget(v.key)
	// What has begun is finished first: a backlog of creates must not hold up edits, or each other's last steps.
	if !pool.Enter(destination, v.key, v.Record.MayExist() && (changed || !stored.Failing())) {
		return nil, false
	}
	v.memory.stirred.Store(false)
	v.began = time.Now()
	return func() { v.call(pool.Leave(destination)) }, true
}

// comeBack returns the wait before the next pass. An object that can wait a whole period gets none, and joins the rota.
func (v *visit) comeBack(after time.Duration) time.Duration {
	period := v.Set.Options.Resync(v.kind.Name)
	switch {
	case after < period:
		v.rota.Leave(v.key)
		return after
	case v.session == nil:
		// It called no account, so it has no budget to draw on.
		v.rota.Leave(v.key)
		return wait.Jitter(after, resyncJitter)
	}
	v.joinRota(rota.Line{
		Scope: v.session.Scope(), Name: v.kind.Name + " " + v.session.Role(), Size: v.workers.together,
		Period: period, Stretches: v.Set.Options.ResyncIsDefault(v.kind.Name),
	})
	return 0
}

// wakeSource hands a controller's queue to the set.
type wakeSource struct{ *reconciler }

func (w wakeSource) Start(_ context.Context, q queue) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.queue, w.running[w.kind.Name] = q, w.reconciler
	return nil
}

func (wakeSource) String() string { return "references" }

// wake queues objects because something that they depend on has changed.
func (s *Set) wake(keys []refs.Key) {
	s.each(keys, func(r *reconciler, name types.NamespacedName) {
		r.stir(name)
		r.queue.Add(reconcile.Request{NamespacedName: name})
	})
}

// call queues objects whose turn has come.
func (s *Set) call(keys []refs.Key) {
	s.each(keys, func(r *reconciler, name types.NamespacedName) { r.queue.Add(reconcile.Request{NamespacedName: name}) })
}

// each visits those of the objects that this controller reconciles.
func (s *Set) each(keys []refs.Key, visit func(*reconciler, types.NamespacedName)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, key := range keys {
		if r := s.running[key.Kind]; r != nil && key.Service == s.Service.Name {
			visit(r, types.NamespacedName{Namespace: key.Namespace, Name: key.Name})
		}
	}
}

// stir keeps an object's next pass from being taken for a re-check, and hurries one that is under way.
func (r *reconciler) stir(name types.NamespacedName) {
	r.memoriesMutex.Lock()
	defer r.memoriesMutex.Unlock()
	if m := r.memories[name]; m != nil {
		m.stirred.Store(true)
		if recheck := m.recheck.Load(); recheck != nil {
			recheck.Promote()
		}
	}
}
