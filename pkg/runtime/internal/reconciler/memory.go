package reconciler

import (
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
	"github.com/ackord/ackord/pkg/runtime/internal/pace"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
)

// memory is what is kept of an object between passes. Only its own passes touch it, stirred and recheck aside.
type memory struct {
	cluster.Memory
	uid      types.UID
	pace     pace.Pace
	poll     poll
	presence metrics.Presence
	// mayVanish is the visit that stored the first intent, until the object is seen to have outlived it.
	mayVanish *visit
	// stirred is set when something that the object depends on has changed.
	stirred atomic.Bool
	// recheck is the session of a re-check that is under way, so that a change can hurry it.
	recheck atomic.Pointer[session.Session]
}

func (r *reconciler) memoryOf(name types.NamespacedName, uid types.UID) *memory {
	r.memoriesMutex.Lock()
	defer r.memoriesMutex.Unlock()
	if m := r.memories[name]; m == nil || m.uid != uid {
		r.retire(name)
		r.memories[name] = &memory{uid: uid}
	}
	return r.memories[name]
}

// retire drops the memory of an object that the cache no longer has, but not the word of a resource that it may have left.
// It needs memoriesMutex held.
func (r *reconciler) retire(name types.NamespacedName) {
	m := r.memories[name]
	if m == nil {
		return
	}
	m.presence.End()
	if last := m.mayVanish; last != nil && last.Record.MayExist() {
		r.vanished.add(last.Latest(), last.Record, true)
	}
	delete(r.memories, name)
}

func (r *reconciler) forget(name types.NamespacedName) {
	r.memoriesMutex.Lock()
	r.retire(name)
	r.memoriesMutex.Unlock()
	key := r.key(name)
	r.roles.Forget(key)
	r.workers.work.Forget(key)
	r.workers.rechecks.Forget(key)
	r.rota.Leave(key)
	if r.feed != nil {
		r.feed.Forget(key)
	}
	r.secretUsers.Forget(key)
	r.configMapUsers.Forget(key)
	r.defaultsSource.Forget(key)
	r.referrers.Forget(key)
	r.wakeAfter(key)
}
