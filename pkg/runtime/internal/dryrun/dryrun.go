// Package dryrun takes an object through the controllers' own pass as a preview, from outside a controller.
// It has no way to write to Kubernetes, and each of its SDK clients refuses to write to AWS.
package dryrun

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/crds"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/installed"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/readonly"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Config is what a Runner works with.
type Config struct {
	Services    []parts.Service
	Cluster     *snapshot.Snapshot
	Controllers *installed.Controllers
	// AWS holds the user's own credentials and endpoints.
	AWS aws.Config
	Now func() time.Time
	// Note is told what had to be assumed. Any goroutine may call it, with the same text many times.
	Note func(text string)
}

// Runner is safe for concurrent use. Its passes share rate limits and batched reads.
type Runner struct {
	Config
	client dynamic.Interface

	mutex    sync.Mutex
	accounts *account.Source
	shared   map[*options.Options]*shared
}

// shared is what stands for one controller.
type shared struct {
	installed.Controller
	sessions *session.Pool
	roles    *placement.Directory
	defaults *defaults.Source[refs.Key]
}

// New returns a runner that has read nothing yet.
func New(config Config) *Runner {
	return &Runner{Config: config, client: readonly.Client(config.Cluster), shared: map[*options.Options]*shared{}}
}

// Kind returns the tables of an object's type; a nil kind if it is none of the runner's.
func (r *Runner) Kind(group, name string) (parts.Service, *parts.Kind) {
	for _, service := range r.Services {
		for _, kind := range service.Kinds {
			if service.Group() == group && kind.Name == name {
				return service, kind
			}
		}
	}
	return parts.Service{}, nil
}

func (r *Runner) controllerOf(ctx context.Context, service parts.Service, object *unstructured.Unstructured) (*shared, error) {
	controller, err := r.Controllers.For(ctx, service, object.GetNamespace(), object.GetLabels())
	if err != nil {
		return nil, err
	}
	opts := controller.Options
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.accounts == nil {
		config := r.AWS.Copy()
		if config.Region == "" {
			config.Region = opts.Region
		}
		r.accounts = account.NewSourceWith(config)
	}
	if r.shared[opts] == nil {
		wakeNobody := func([]refs.Key) {}
		r.shared[opts] = &shared{
			Controller: controller,
			sessions: session.NewPool(session.Config{
				Service: service, Limits: opts.Limits, BatchWindow: opts.BatchWindow,
				// The AWS CLI too puts buckets in the path when it is given an endpoint.
				PathStyle: opts.PathStyle || r.AWS.BaseEndpoint != nil,
			}),
			roles:    placement.NewDirectory(r.client, crds.NewChecker(r.client, service), service.Name, opts, wakeNobody),
			defaults: defaults.NewSource(r.client, opts.SystemNamespace, service, wakeNobody),
		}
	}
	return r.shared[opts], nil
}

// CheckAccess fails if no pass over an object of the service could get anywhere, as with no credentials.
func (r *Runner) CheckAccess(ctx context.Context, service parts.Service) error {
	if _, err := r.controllerOf(ctx, service, &unstructured.Unstructured{}); err != nil {
		return err
	}
	_, err := r.accounts.Get(ctx)
	return err
}

// Pass is one object's dry run.
type Pass struct {
	// Object needs a namespace, a name, a UID and a generation, as a stored one has.
	Object *unstructured.Unstructured
	// Lookup, unless it is nil, answers references in place of the cluster.
	Lookup refs.Lookup
	// CannotExist, unless it is nil, may say from the desired state that AWS need not be searched.
	CannotExist func(*request.Request, *record.Record) bool
}

// Result is how a pass ended. Withheld is what it would have done.
type Result struct {
	engine.Result
	// Record is as the pass would have stored it.
	Record  *record.Record
	Request *request.Request
	// Target is where the pass looked; zero if it had no need of AWS. Its session is closed.
	Target remote.Target
	// Controller is the one that would manage the object.
	Controller installed.Controller
	// Unread holds those of the request's waits that come of the user's lack of rights to a Secret.
	Unread []string
}

// Run returns an error only if the pass could not begin. Any other fault is in the result's outcome.
func (r *Runner) Run(ctx context.Context, pass Pass) (Result, error) {
	v, err := r.open(ctx, pass)
	if err != nil {
		return Result{}, err
	}
	table := v.Kind.Kind
	if asked, err := v.Request(ctx); err == nil && pass.CannotExist != nil && pass.CannotExist(asked, v.Record) {
		table = neverFound(table)
	}
	config := engine.Config{Global: v.Service.Global, Consistency: v.Options.ConsistencyWindow, Now: r.Now}
	engine.New(table, config).Run(ctx, v, v.Record, &engine.Memory{})
	v.result.Request, _ = v.Request(ctx)
	v.result.Record, v.result.Controller = v.Record, v.shared.Controller
	for _, wait := range v.result.Request.References.Waiting {
		if strings.HasSuffix(wait, errUnread.Error()) {
			v.result.Unread = append(v.result.Unread, wait)
		}
	}
	return v.result, nil
}

// Target opens a session in the account and region of an object that need not exist, for reads of one's own.
// done must follow.
func (r *Runner) Target(ctx context.Context, object *unstructured.Unstructured) (_ remote.Target, done func(), _ error) {
	v, err := r.open(ctx, Pass{Object: object})
	if err != nil {
		return remote.Target{}, nil, err
	}
	if v.Options.RequesterPolicy != "" {
		// Only an object's author can say which role it is to have.
		r.Note("The controllers check requesters' permissions, so each manifest needs the annotation " + core.AnnotationRoleSelector)
		v.roles = noRoles{}
	}
	target, err := v.Target(ctx)
	return target, v.closeSession, err
}

func (r *Runner) open(ctx context.Context, pass Pass) (*visit, error) {
	object := pass.Object
	service, kind := r.Kind(object.GroupVersionKind().Group, object.GetKind())
	if kind == nil {
		return nil, fmt.Errorf("this program does not know the kind %s", object.GroupVersionKind().GroupKind())
	}
	controller, err := r.controllerOf(ctx, service, object)
	if err != nil {
		return nil, err
	}
	stored, err := record.Read(object, kind)
	if err != nil {
		return nil, err
	}
	opts := *controller.Options
	opts.DryRun = true
	if controller.RegionAssumed && stored.Pinned() && stored.Location.Region != "" {
		// Where the resource is tells the controller's region better than the user's profile does.
		opts.Region = stored.Location.Region
	}
	reads := reader{r.Cluster, service}
	v := &visit{runner: r, shared: controller, roles: readableRoles{controller.roles, r.Note}}
	v.Object, err = (&cluster.Kind{
		Parser: request.Parser{Service: service, Kind: kind, Options: &opts, ClusterID: controller.ClusterID},
		Live:   reads, Cache: reads, Events: noEvents{},
	}).Open(ctx, object, &surroundings{r, controller, service, kind, pass, stored, v}, &cluster.Memory{})
	return v, err
}

// neverFound returns a kind whose every search and read finds nothing, and calls nobody.
func neverFound(kind *parts.Kind) *parts.Kind {
	notFound := func(context.Context, *exchange.Exchange[parts.Request, parts.Reply]) error { return parts.ErrNotFound }
	absent := *kind
	absent.Read = &parts.Binding{Operation: kind.Read.Operation, Run: notFound}
	if kind.Find != nil {
		absent.Find = &parts.Binding{Operation: kind.Find.Operation, Run: notFound}
	}
	return &absent
}
