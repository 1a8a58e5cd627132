package secrets

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	toolscache "k8s.io/client-go/tools/cache"
	toolswatch "k8s.io/client-go/tools/watch"
)

const rewatchAfter = 10 * time.Second

// Watcher wakes the users of a Secret when it changes. It follows metadata only, keeps nothing
// of what it sees, and starts when a Secret is first used.
type Watcher[User comparable] struct {
	client      metadata.Getter
	clusterWide bool
	wake        func([]User)

	mutex    sync.Mutex
	lifetime context.Context
	// scopes holds the namespaces to watch, where "" is all.
	scopes map[string]bool
	users  map[types.NamespacedName]map[User]bool
	uses   map[User][]types.NamespacedName
}

// NewWatcher returns a watcher with one watch for the cluster, or else one for each namespace in use.
func NewWatcher[User comparable](client metadata.Interface, clusterWide bool, wake func([]User)) *Watcher[User] {
	return &Watcher[User]{
		client: client.Resource(corev1.SchemeGroupVersion.WithResource("secrets")), clusterWide: clusterWide, wake: wake,
		scopes: map[string]bool{}, users: map[types.NamespacedName]map[User]bool{}, uses: map[User][]types.NamespacedName{},
	}
}

// Start lets watches run until ctx ends.
func (w *Watcher[User]) Start(ctx context.Context) error {
	w.mutex.Lock()
	w.lifetime = ctx
	for scope := range w.scopes {
		go w.keepWatching(ctx, scope)
	}
	w.mutex.Unlock()
	<-ctx.Done()
	return nil
}

// Use notes that a user depends on a Secret. Called before the Secret is read, it misses no change.
func (w *Watcher[User]) Use(user User, secret types.NamespacedName) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.users[secret] == nil {
		w.users[secret] = map[User]bool{}
	}
	w.users[secret][user], w.uses[user] = true, append(w.uses[user], secret)
	scope := secret.Namespace
	if w.clusterWide {
		scope = metav1.NamespaceAll
	}
	if !w.scopes[scope] && w.lifetime != nil {
		go w.keepWatching(w.lifetime, scope)
	}
	w.scopes[scope] = true
}

// Forget undoes each Use by a user.
func (w *Watcher[User]) Forget(user User) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, secret := range w.uses[user] {
		if delete(w.users[secret], user); len(w.users[secret]) == 0 {
			delete(w.users, secret)
		}
	}
	delete(w.uses, user)
}

func (w *Watcher[User]) keepWatching(ctx context.Context, scope string) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := w.watch(ctx, scope); err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Info("Cannot watch Secrets; until that heals, changes are noticed at each resync", "namespace", scope, "cause", err.Error())
		}
	}, rewatchAfter)
}

func (w *Watcher[User]) watch(ctx context.Context, scope string) error {
	secrets := w.client.Namespace(scope)
	// The list is only for a version to watch from.
	list, err := secrets.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return err
	}
	changes, err := toolswatch.NewRetryWatcherWithContext(ctx, list.ResourceVersion, &toolscache.ListWatch{WatchFuncWithContext: secrets.Watch})
	if err != nil {
		return err
	}
	defer changes.Stop()
	// Anything may have changed before that version.
	w.wake(w.usersIn(scope))
	for event := range changes.ResultChan() {
		if event.Type == watch.Error {
			return apierrors.FromObject(event.Object)
		}
		if secret, ok := event.Object.(metav1.Object); ok {
			w.wake(w.usersOf(types.NamespacedName{Namespace: secret.GetNamespace(), Name: secret.GetName()}))
		}
	}
	return nil
}

func (w *Watcher[User]) usersOf(secret types.NamespacedName) (users []User) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for user := range w.users[secret] {
		users = append(users, user)
	}
	return users
}

func (w *Watcher[User]) usersIn(scope string) (users []User) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for secret, its := range w.users {
		for user := range its {
			if scope == metav1.NamespaceAll || scope == secret.Namespace {
				users = append(users, user)
			}
		}
	}
	return users
}
