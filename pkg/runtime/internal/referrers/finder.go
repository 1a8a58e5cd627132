// Package referrers finds the objects, of any service, that still refer to one that is being deleted.
// It reads the objects themselves, so it needs none of their controllers, and it writes nothing.
package referrers

import (
	"context"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/runtime/internal/lazywatch"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Config says where a Finder looks.
type Config struct {
	Client dynamic.Interface
	Table  []parts.Referrer
	// Kinds may each name any other in a substitution.
	Kinds []catalog.Kind
	// Groups, unless it is nil, lists the API groups that are served, so that the kinds of no other are asked for.
	Groups func(context.Context) ([]string, error)
	// CrossNamespace has it look beyond a target's own namespace: in Namespaces, or in all if that is empty.
	CrossNamespace bool
	Namespaces     []string
	// Wake is told of held targets whose holders may have changed. It must not block.
	Wake func([]refs.Key)
}

// Finder says what holds up a deletion. It watches only while some target is held.
type Finder struct {
	config Config
	table  table
	lists  *lists
	// interests links each held target to the objects whose users its answer depends on.
	interests *refs.Graph
	watches   lazywatch.Set[scope, *cache]

	mutex sync.Mutex
	// waits holds the watches of each held target. That of a kind with no CRD, or none to watch for, is nil.
	waits map[refs.Key]map[scope]*cache
	// followers counts the targets that need each watch.
	followers map[scope]int
}

// New returns a finder. It wakes nothing until it is started.
func New(config Config) *Finder {
	known := newTable(config.Table, config.Kinds)
	return &Finder{
		config: config, table: known, interests: refs.NewGraph(),
		lists: &lists{client: config.Client, table: known, next: map[scope]*list{}},
		waits: map[refs.Key]map[scope]*cache{}, followers: map[scope]int{},
	}
}

// Start lets watches run until ctx ends.
func (f *Finder) Start(ctx context.Context) error {
	f.watches.Run(ctx)
	return nil
}

// Holding returns, sorted, the objects that a deleted target must wait for. One that is being deleted too
// still counts, unless it shares with the target a cycle in which all are being deleted. If there are
// any, the target is woken when they change. "None" always comes from reads that began after the call.
// Calls for one target must not overlap.
func (f *Finder) Holding(ctx context.Context, target refs.Key) ([]refs.Key, error) {
	// A watch may lag, so it can only say that a wait goes on.
	cached := f.newSearch(target, func(in scope) ([]*referrer, error) { return f.watched(target, in) })
	if holders, err := cached.holders(); err == nil && len(holders) > 0 {
		f.interests.Retain(target, cached.asked)
		return holders, nil
	}

	var mutex sync.Mutex
	isServed, toWatch := f.served(ctx), map[scope]bool{}
	live := f.newSearch(target, func(in scope) (found []*referrer, err error) {
		installed := isServed(in.service)
		if installed {
			found, err = f.lists.read(ctx, in)
		}
		if apierrors.IsNotFound(err) {
			installed, err = false, nil
		}
		mutex.Lock()
		defer mutex.Unlock()
		// Most kinds could only hold the target by a substitution. The list that ends the wait sees any that is new.
		toWatch[in] = installed && (len(found) > 0 || f.table.refers(in.kind, kindOf(target)))
		return found, err
	})
	holders, err := live.holders()
	if err != nil {
		return nil, err
	}
	if len(holders) == 0 {
		f.Forget(target)
		return nil, nil
	}
	f.interests.Retain(target, live.asked)
	f.follow(target, toWatch)
	return holders, nil
}

// Forget ends a target's wait, and frees all that was kept for it.
func (f *Finder) Forget(target refs.Key) {
	f.interests.Retain(target, nil)
	f.follow(target, nil)
}

// namespacesFor returns where an object's referrers may be.
func (f *Finder) namespacesFor(object refs.Key) []string {
	switch {
	case !f.config.CrossNamespace:
		return []string{object.Namespace}
	case len(f.config.Namespaces) == 0:
		return []string{metav1.NamespaceAll}
	}
	return f.config.Namespaces
}
