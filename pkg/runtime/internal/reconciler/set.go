// Package reconciler runs a service's controllers: it says which object has a pass when, and keeps the
// watches and AWS sessions that passes share.
package reconciler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/crds"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/drift"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exports"
	"github.com/ackord/ackord/pkg/runtime/internal/lazywatch"
	"github.com/ackord/ackord/pkg/runtime/internal/lease"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/referrers"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/rota"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Config is what the reconcilers of one service share.
type Config struct {
	Service   parts.Service
	Options   *options.Options
	Accounts  *account.Source
	ClusterID string
	PathStyle bool
	// Tenure is nil with no leader election.
	Tenure *lease.Tenure
	// DriftQueue is nil with no drift feed.
	DriftQueue *drift.Queue
}

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Set is the reconcilers of one service.
type Set struct {
	Config
	manager   manager.Manager
	graph     *refs.Graph
	watcher   func() (*refs.Watcher, error)
	directory func() (*placement.Directory, error)
	checker   func() (*crds.Checker, error)
	exports   *exports.Controller

	namespaces     map[string]cache.Cache
	secretUsers    *lazywatch.Dependants[refs.Key]
	configMapUsers *lazywatch.Dependants[refs.Key]
	referrers      *referrers.Finder
	defaultsSource *defaults.Source[refs.Key]

	rota     *rota.Rota[refs.Key]
	sessions *session.Pool
	// feed is nil if DriftQueue is.
	feed *drift.Feed

	mutex          sync.Mutex
	running        map[string]*reconciler
	awaitingOthers map[refs.Key]bool
}

// New returns a set with no kind started.
func New(mgr manager.Manager, cfg Config) *Set {
	s := &Set{
		Config: cfg, manager: mgr, graph: refs.NewGraph(),
		running: map[string]*reconciler{}, awaitingOthers: map[refs.Key]bool{},
	}
	s.rota = rota.New(s.call)
	sessions := session.Config{
		Service: cfg.Service, Limits: cfg.Options.Limits, BatchWindow: cfg.Options.BatchWindow, PathStyle: cfg.PathStyle,
		CheckLease: cfg.Tenure.Check,
	}
	if cfg.DriftQueue != nil {
		s.feed = s.newFeed()
		sessions.Mark = s.feed.Mark
	}
	s.sessions = session.NewPool(sessions)
	s.checker = sync.OnceValues(s.newChecker)
	s.directory = sync.OnceValues(s.newDirectory)
	s.watcher = sync.OnceValues(func() (*refs.Watcher, error) {
		objects, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
		if err != nil {
			return nil, err
		}
		if s.namespaces, err = s.newNamespaceCaches(); err != nil {
			return nil, err
		}
		if s.secretUsers, err = s.newDependants("secrets"); err != nil {
			return nil, err
		}
		if s.configMapUsers, err = s.newDependants("configmaps"); err != nil {
			return nil, err
		}
		served, err := discovery.NewDiscoveryClientForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
		if err != nil {
			return nil, err
		}
		s.defaultsSource = defaults.NewSource(objects, cfg.Options.SystemNamespace, cfg.Service, s.wake)
		if err := mgr.Add(s.defaultsSource); err != nil {
			return nil, err
		}
		s.referrers = referrers.New(referrers.Config{
			Client: objects, Table: slices.Concat(cfg.Service.Referrers, cfg.Options.ExtraReferrers), Wake: s.wake,
			CrossNamespace: cfg.Options.EnableCrossNamespace, Namespaces: cfg.Options.WatchNamespaces,
			Kinds: substitution.KindsFor(cfg.Service, cfg.Options.ExtraKinds), Groups: referrers.ServedGroups(served),
		})
		if s.feed != nil {
			if err := mgr.Add(s.feed); err != nil {
				return nil, err
			}
		}
		watcher := refs.NewWatcher(objects, cfg.Options.WatchNamespaces, func(target refs.Key) { s.wake(s.graph.Users(target)) })
		return watcher, errors.Join(mgr.Add(watcher), mgr.Add(s.rota), mgr.Add(s.referrers))
	})
	return s
}

// Start adds one kind's controller to the manager.
func (s *Set) Start(ctx context.Context, kind *parts.Kind) error {
	checker, err := s.checker()
	if err == nil {
		err = checker.FollowSelectors(ctx)
	}
	if err != nil {
		return err
	}
	watcher, err := s.watcher()
	if err != nil {
		return fmt.Errorf("watching references: %w", err)
	}
	if err := s.offerToExports(kind); err != nil {
		return fmt.Errorf("watching for FieldExports: %w", err)
	}
	roles, err := s.directory()
	if err != nil {
		return fmt.Errorf("watching roles: %w", err)
	}
	r := &reconciler{
		Set: s, kind: kind, lookup: watcher.Lookup, memories: map[types.NamespacedName]*memory{},
		roles: roles, vanished: newVanished(),
		engine: engine.New(kind, engine.Config{Global: s.Service.Global, Consistency: s.Options.ConsistencyWindow, Now: time.Now}),
		cluster: &cluster.Kind{
			Parser: request.Parser{Service: s.Service, Kind: kind, Options: s.Options, ClusterID: s.ClusterID},
			Client: s.manager.GetClient(), Live: s.manager.GetAPIReader(), Cache: s.manager.GetCache(),
			Events: s.manager.GetEventRecorder(s.Service.Group() + "/controller"),
		},
	}
	r.workers = r.newWorkers()
	return s.manager.Add(manager.RunnableFunc(func(ctx context.Context) error { return r.startAtFirstObject(ctx, checker) }))
}

// startAtFirstObject spares a kind that nobody uses the memory of its workers, and the reading of its CRD.
func (r *reconciler) startAtFirstObject(ctx context.Context, checker *crds.Checker) error {
	informer, err := r.manager.GetCache().GetInformer(ctx, r.newObject(), cache.BlockUntilSynced(false))
	if err != nil {
		return fmt.Errorf("watching %s: %w", r.kind.Plural, err)
	}
	used, noteUse := context.WithCancel(ctx)
	defer noteUse()
	handle, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: func(any) { noteUse() }})
	if err == nil {
		<-used.Done()
		err = informer.RemoveEventHandler(handle)
	}
	if err == nil {
		r.cluster.WrongCRD, err = checker.FollowKind(ctx, r.kind)
		r.cluster.OlderCRD = checker.DropsSelectable(r.kind)
	}
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return fmt.Errorf("watching %s: %w", r.kind.Plural, err)
	}
	return r.followingNamespaces(builder.ControllerManagedBy(r.manager)).
		Named(strings.ToLower(r.kind.Name)).
		// The name comes round again when a lost lease is regained.
		WithOptions(controller.Options{MaxConcurrentReconciles: r.workers.work.Size() + r.workers.rechecks.Size(), SkipNameValidation: new(true)}).
		For(r.newObject(), builder.WithPredicates(predicate.Funcs{UpdateFunc: r.inputsChanged, DeleteFunc: r.noteRemoval})).
		WatchesRawSource(wakeSource{r}).
		Complete(r)
}

// inputsChanged passes over the controller's own writes, which would otherwise defeat back-off.
func (r *reconciler) inputsChanged(e event.UpdateEvent) bool {
	before, after := e.ObjectOld, e.ObjectNew
	_, hadRecord := before.GetAnnotations()[annotation.Managed]
	_, hasRecord := after.GetAnnotations()[annotation.Managed]
	finalizer := record.Finalizer(r.newObject().GroupVersionKind())
	lostFinalizer := slices.Contains(before.GetFinalizers(), finalizer) && !slices.Contains(after.GetFinalizers(), finalizer)
	changed := inputs(before) != inputs(after) || lostFinalizer || hadRecord && !hasRecord
	if changed {
		r.stir(client.ObjectKeyFromObject(after))
	}
	return changed
}

// inputs is a digest of what users can change in an object.
func inputs(stored client.Object) string {
	annotations := maps.Clone(stored.GetAnnotations())
	delete(annotations, annotation.Managed)
	return digest(fmt.Sprint(stored.GetUID(), stored.GetGeneration(), stored.GetDeletionTimestamp() != nil, stored.GetLabels(), annotations))
}

var namespaceChanges = predicate.Funcs{
	CreateFunc: func(event.CreateEvent) bool { return false },
	DeleteFunc: func(event.DeleteEvent) bool { return false },
	UpdateFunc: func(e event.UpdateEvent) bool {
		return !maps.Equal(annotation.Ours(e.ObjectOld), annotation.Ours(e.ObjectNew)) || !maps.Equal(e.ObjectOld.GetLabels(), e.ObjectNew.GetLabels())
	},
}

func (r *reconciler) objectsIn(ctx context.Context, namespace client.Object) []reconcile.Request {
	var requests []reconcile.Request
	for _, cached := range r.cluster.Cached(ctx, namespace.GetName()) {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&cached)})
	}
	return requests
}

// offerToExports lets FieldExports take values from a kind.
func (s *Set) offerToExports(kind *parts.Kind) (err error) {
	if !s.Options.FieldExports {
		return nil
	}
	if s.exports == nil {
		if s.exports, err = exports.NewController(s.manager, s.Service, s.Options); err != nil {
			return err
		}
	}
	return s.exports.Follow(kind)
}

func (s *Set) newDependants(resource string) (*lazywatch.Dependants[refs.Key], error) {
	client, err := metadata.NewForConfigAndClient(s.manager.GetConfig(), s.manager.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	watcher := lazywatch.NewDependants(client, resource, len(s.Options.WatchNamespaces) == 0, s.wake)
	return watcher, s.manager.Add(watcher)
}

func (s *Set) newDirectory() (*placement.Directory, error) {
	objects, err := dynamic.NewForConfigAndClient(s.manager.GetConfig(), s.manager.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	checker, err := s.checker()
	if err != nil {
		return nil, err
	}
	directory := placement.NewDirectory(objects, checker, s.Service.Name, s.Options, s.wake)
	return directory, s.manager.Add(directory)
}

func (s *Set) newChecker() (*crds.Checker, error) {
	objects, err := dynamic.NewForConfigAndClient(s.manager.GetConfig(), s.manager.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	checker := crds.NewChecker(objects, s.Service)
	return checker, s.manager.Add(checker)
}
