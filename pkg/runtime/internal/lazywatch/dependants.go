package lazywatch

import (
	"context"
	"sync"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
)

// Dependants wakes the users of a Secret or a ConfigMap when it changes. It follows metadata only, keeps nothing
// of what it sees, and starts when one is first used.
type Dependants[User comparable] struct {
	client      metadata.Getter
	resource    string
	clusterWide bool
	wake        func([]User)
	// watches holds one for each namespace, where "" is all.
	watches Set[string, Names]

	mutex sync.Mutex
	users map[types.NamespacedName]map[User]bool
	uses  map[User][]types.NamespacedName
}

// NewDependants follows a resource of the core group, with one watch for the cluster, or else one for each
// namespace in use.
func NewDependants[User comparable](
	client metadata.Interface, resource string, clusterWide bool, wake func([]User),
) *Dependants[User] {
	return &Dependants[User]{
		client: client.Resource(corev1.SchemeGroupVersion.WithResource(resource)), resource: resource,
		clusterWide: clusterWide, wake: wake,
		users: map[types.NamespacedName]map[User]bool{}, uses: map[User][]types.NamespacedName{},
	}
}

// Start lets watches run until ctx ends.
func (d *Dependants[User]) Start(ctx context.Context) error {
	d.watches.Run(ctx)
	return nil
}

// Use notes that a user depends on an object. Called before that is read, it misses no change.
func (d *Dependants[User]) Use(user User, object types.NamespacedName) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.users[object] == nil {
		d.users[object] = map[User]bool{}
	}
	d.users[object][user], d.uses[user] = true, append(d.uses[user], object)
	scope := object.Namespace
	if d.clusterWide {
		scope = metav1.NamespaceAll
	}
	d.watches.Use(scope, func() Names { return d.newWatch(scope) })
}

// Forget undoes each Use by a user.
func (d *Dependants[User]) Forget(user User) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, object := range d.uses[user] {
		if delete(d.users[object], user); len(d.users[object]) == 0 {
			delete(d.users, object)
		}
	}
	delete(d.uses, user)
}

func (d *Dependants[User]) newWatch(scope string) Names {
	return Names{
		Objects: d.client.Namespace(scope),
		Began:   func() { d.wake(d.usersIn(scope)) },
		Changed: func(object types.NamespacedName) { d.wake(d.usersOf(object)) },
		Failed: func(ctx context.Context, err error) {
			logr.FromContextOrDiscard(ctx).Info("Cannot watch; until that heals, changes are noticed at each resync",
				"resource", d.resource, "namespace", scope, "cause", err.Error())
		},
	}
}

func (d *Dependants[User]) usersOf(object types.NamespacedName) (users []User) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for user := range d.users[object] {
		users = append(users, user)
	}
	return users
}

func (d *Dependants[User]) usersIn(scope string) (users []User) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for object, its := range d.users {
		for user := range its {
			if scope == metav1.NamespaceAll || scope == object.Namespace {
				users = append(users, user)
			}
		}
	}
	return users
}
