// Package runtimetest runs a controller's passes with no API server, on a clock that jumps to the next one that is due.
// An hour of retries takes milliseconds. The kinds' bindings, hooks and SDK clients are the real ones.
//
// It leaves out what only a cluster does: CRD validation, admission, RBAC and the administrator's defaults.
package runtimetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/pace"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Clock is the real time plus all that has been skipped. Any goroutine may read it.
type Clock struct{ skipped atomic.Int64 }

// Now returns the time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.skipped.Load())) }

func (c *Clock) skipTo(t time.Time) { c.skipped.Add(int64(max(t.Sub(c.Now()), 0))) }

// Config says what a Controller runs, and where.
type Config struct {
	Services           []parts.Service
	Namespace, Account string
	ClusterID          string
	// AWS returns the SDK's configuration for a service's controller.
	AWS   func(service string) aws.Config
	Clock *Clock
	// Flags are given to every controller.
	Flags []string
}

// Controller is the controllers of some services with their default flags, and a cluster in memory.
type Controller struct {
	// Client reads the cluster. Users write through Create, Patch and Delete.
	Client client.Client
	config Config
	events eventLog
	killed atomic.Bool
	kinds  map[string]*kind
	// objects holds those of the services' kinds, in the order in which they came.
	objects []*object
	// visiting is the object whose pass is running, or ran last.
	visiting atomic.Pointer[object]
}

type kind struct {
	cluster *cluster.Kind
	engine  *engine.Engine
	account *account.Account
}

// object is what the controller remembers of one.
type object struct {
	ref    *unstructured.Unstructured
	due    time.Time
	wait   time.Duration
	pace   pace.Pace
	memory cluster.Memory
}

// New returns a controller whose cluster holds only the namespace.
func New(config Config) (*Controller, error) {
	c := &Controller{config: config}
	c.Client = newCluster(config, c.checkAlive)
	return c, c.Restart()
}

// Kill ends the process within a pass: nothing more of it reaches AWS or the cluster, and a new process follows.
// Any goroutine may call it.
func (c *Controller) Kill() { c.killed.Store(true) }

func (c *Controller) checkAlive() error {
	if c.killed.Load() {
		return errors.New("the controller was killed")
	}
	return nil
}

// Restart forgets all that a process keeps in memory.
func (c *Controller) Restart() error {
	c.killed.Store(false)
	c.kinds = map[string]*kind{}
	for _, service := range c.config.Services {
		config := c.config.AWS(service.Name)
		flags := []string{"--aws-region", config.Region, "--aws-api-throttle", "*=1000:1000"}
		opts, err := options.Parse(append(flags, c.config.Flags...), nil)
		if err != nil {
			return err
		}
		for _, table := range service.Kinds {
			c.kinds[service.Group()+"/"+table.Name] = &kind{
				cluster: &cluster.Kind{
					Parser: request.Parser{Service: service, Kind: table, Options: opts, ClusterID: c.config.ClusterID},
					Client: c.Client, Live: c.Client, Cache: c.Client, Events: &c.events,
				},
				engine:  engine.New(table, engine.Config{Global: service.Global, Now: c.config.Clock.Now}),
				account: &account.Account{ID: c.config.Account, Region: config.Region, Partition: "aws", Config: config},
			}
		}
	}
	for i, o := range c.objects {
		c.objects[i] = &object{ref: o.ref}
	}
	return nil
}

func (c *Controller) kindOf(o *unstructured.Unstructured) *kind {
	return c.kinds[o.GroupVersionKind().Group+"/"+o.GetKind()]
}

// Step gives a pass to the object that is due next, if that is by the deadline. Otherwise it moves the
// clock there, and reports false.
func (c *Controller) Step(ctx context.Context, deadline time.Time) (bool, error) {
	var next *object
	if len(c.objects) > 0 {
		next = slices.MinFunc(c.objects, func(a, b *object) int { return a.due.Compare(b.due) })
	}
	if next == nil || next.due.After(deadline) {
		c.config.Clock.skipTo(deadline)
		return false, nil
	}
	c.config.Clock.skipTo(next.due)
	c.visiting.Store(next)
	return true, c.visit(ctx, next)
}

// Visiting says, within a pass, whose it is. Any goroutine may call it.
func (c *Controller) Visiting() types.UID { return c.visiting.Load().ref.GetUID() }

func (c *Controller) visit(ctx context.Context, o *object) error {
	stored, k := o.ref.DeepCopy(), c.kindOf(o.ref)
	if err := c.Client.Get(ctx, client.ObjectKeyFromObject(stored), stored); err != nil {
		c.objects = slices.DeleteFunc(c.objects, func(other *object) bool { return other == o })
		return client.IgnoreNotFound(err)
	}
	defer c.wakeTargetsIfGone(ctx, o)
	before, version := forReferrers(stored), stored.GetResourceVersion()
	opened, err := k.cluster.Open(ctx, stored, surroundings{c, stored}, &o.memory)
	if err != nil {
		return err
	}
	k.engine.Run(ctx, placed{opened, k.account, c.checkAlive}, opened.Record, &o.memory.Engine)
	if c.killed.Load() {
		return c.Restart()
	}
	if apierrors.IsConflict(opened.Ending.SaveFault) {
		// The store refuses two creates within a second, and the queue would try again.
		o.due = c.config.Clock.Now().Add(time.Second)
		return nil
	}
	if err := client.IgnoreNotFound(opened.Ending.SaveFault); err != nil {
		return fmt.Errorf("storing %s %s: %w", stored.GetKind(), stored.GetName(), err)
	}
	if forReferrers(opened.Latest()) != before {
		c.wakeUsersOf(ctx, stored)
	}
	now, opts := c.config.Clock.Now(), k.cluster.Options
	wait := o.pace.Next(now, opened.Ending.Outcome, opts.Resync(stored.GetKind()), opts.TerminalRetry)
	if opened.Ending.Phase == outcome.Progressing && opened.Latest().GetResourceVersion() == version {
		// Polls that show nothing new are most of a simulation's cost, so they thin out sooner than in a cluster.
		wait = max(wait, min(3*o.wait, pace.LongestPoll))
	}
	o.wait, o.due = wait, now.Add(wait)
	return nil
}

// forReferrers is the part of an object whose change wakes those that refer to it.
func forReferrers(o *unstructured.Unstructured) string {
	status := tree.Of(o).Field("status")
	return fmt.Sprint(status.Without("conditions").Without("ownership").JSON(),
		status.Get("ownership.usable").JSON(), tree.List(status.Select("conditions[].status")...).JSON())
}

// wakeUsersOf stands for the watches. It goes by names alone, so it may wake too many.
func (c *Controller) wakeUsersOf(ctx context.Context, target *unstructured.Unstructured) {
	for _, o := range c.objects {
		user, exists := c.read(ctx, o)
		spec := substitution.Applied(nil, tree.Of(user)).Field("spec")
		if user.GetUID() == target.GetUID() {
			spec = spec.Field("substitutions") // Its own name is likely to be its resource's too.
		}
		if exists && strings.Contains(spec.JSON(), fmt.Sprintf(`"name":%q`, target.GetName())) {
			o.due = c.config.Clock.Now()
		}
	}
}

// wakeTargetsIfGone ends the wait of the deletions that an object has held up.
func (c *Controller) wakeTargetsIfGone(ctx context.Context, user *object) {
	if _, exists := c.read(ctx, user); exists {
		return
	}
	for _, o := range c.objects {
		if target, exists := c.read(ctx, o); !exists || target.GetDeletionTimestamp() != nil {
			o.due = c.config.Clock.Now()
		}
	}
}

func (c *Controller) read(ctx context.Context, o *object) (stored *unstructured.Unstructured, exists bool) {
	stored = o.ref.DeepCopy()
	return stored, c.Client.Get(ctx, client.ObjectKeyFromObject(stored), stored) == nil
}
