package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

const (
	// A phase's counts go on until AWS has heard nothing for quiet. Routine re-checks of many
	// objects may leave no such gap, so they end after longestTail.
	quiet       = 3 * time.Second
	longestTail = 30 * time.Second
	// The API server delays each create by two seconds while its CRD is new, which is for at most this long.
	youngCRD = 5 * time.Second
	firstTag = "checkout"
)

// setup says how one run differs from another.
type setup struct {
	title   string
	kind    fleet.Kind
	objects int
	flags   map[string]string
	// aws, if set, sees the service's calls before moto does.
	aws awsproxy.Effect
}

// rig is one controller in a cluster of its own, so that it can watch every namespace as it does by default.
type rig struct {
	setup
	hold       time.Duration
	account    *moto.Account
	controller *world.Controller
	fleet      *fleet.Fleet
	meter      meter
}

// phase is what it took to create the objects, or to re-check them.
type phase struct {
	took                   time.Duration
	accepted               counts
	throttled              int
	writes, events, leases int
	peakMiB                float64
}

func (p phase) calls() int { return p.accepted.total() + p.throttled }

// withRig starts a rig, and stops it once measure returns.
func (b *bench) withRig(ctx context.Context, s setup, measure func(context.Context, *rig) error) (err error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	log.Printf("%s: %s", s.subject(), s.title)
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s, %s: %w", s.subject(), s.title, err)
		}
	}()
	if _, err := world.Build(ctx, s.kind.Service); err != nil {
		return err
	}
	w, err := world.Start(ctx, fakeec2.Service, fakeecr.Service, fakesqs.Service)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Stop()) }()
	ctx, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()

	r := &rig{setup: s, hold: b.hold, account: w.Moto.NewAccount()}
	defer r.account.Close()
	if err := w.Install(ctx, s.kind.Service); err != nil {
		return err
	}
	crdGrown := time.Now().Add(youngCRD)
	if r.fleet, err = fleet.Watch(ctx, w, s.kind, "default"); err != nil {
		return err
	}
	// moto loads a service at its first call, which takes seconds.
	if _, err := s.kind.List(ctx, r.account.Config); err != nil {
		return err
	}
	r.meter.reset()
	r.account.Add(awsproxy.Rule{Effect: awsproxy.Chain(r.meter.count, awsproxy.Delay(b.latency))})
	if s.aws != nil {
		r.account.Add(awsproxy.Rule{Match: awsproxy.Match{Service: s.kind.Service}, Effect: s.aws})
	}

	if r.controller, err = w.NewController(ctx, s.kind.Service, r.account); err != nil {
		return err
	}
	defer r.controller.Close()
	r.controller.UseDefaults()
	maps.Copy(r.controller.Flags, b.flags)
	maps.Copy(r.controller.Flags, s.flags)
	if err := r.controller.Start(ctx); err != nil {
		return err
	}
	time.Sleep(time.Until(crdGrown))
	if err := measure(ctx, r); err != nil {
		return fmt.Errorf("%w\nthe controller's log ends:\n%s", err, process.Tail(r.controller.LogFile, 10))
	}
	return r.stop(ctx)
}

func (s setup) subject() string { return fmt.Sprintf("%d %s", s.objects, s.kind.Name) }

func (r *rig) stop(ctx context.Context) error {
	if r.hold > 0 {
		log.Printf("holding for %s; metrics are at %s", r.hold, r.controller.MetricsURL())
		select {
		case <-ctx.Done():
		case <-time.After(r.hold):
		}
	}
	return r.controller.Stop()
}

// create is timed from the first object's creation until all are Ready.
func (r *rig) create(ctx context.Context) (phase, error) {
	names := make([]string, r.objects)
	for i := range names {
		names[i] = nameOf(i)
	}
	log.Print("  creating")
	r.meter.reset()
	start := time.Now()
	if err := r.fleet.Create(ctx, firstTag, names...); err != nil {
		return phase{}, err
	}
	if err := r.fleet.WaitReady(ctx, r.objects); err != nil {
		return phase{}, err
	}
	took := time.Since(start)
	p, err := r.finish(ctx, start)
	p.took = took
	return p, err
}

// recheck restarts the controller, and is timed from its launch to its last call. during, if set, runs meanwhile.
func (r *rig) recheck(ctx context.Context, during func() error) (phase, error) {
	if err := r.stop(ctx); err != nil {
		return phase{}, err
	}
	log.Print("  re-checking after a restart")
	r.meter.reset()
	start := time.Now()
	if err := r.controller.Launch(); err != nil {
		return phase{}, err
	}
	if during != nil {
		if err := during(); err != nil {
			return phase{}, err
		}
	}
	if err := r.waitRead(ctx, r.objects); err != nil {
		return phase{}, err
	}
	p, err := r.finish(ctx, start)
	return p, errors.Join(err, r.fleet.WaitReady(ctx, r.objects))
}

func (r *rig) waitRead(ctx context.Context, objects int) error {
	if err := r.until(ctx, func() bool { return r.meter.objectsRead() >= objects }); err != nil {
		return fmt.Errorf("%d of %d objects were re-checked: %w", r.meter.objectsRead(), r.objects, err)
	}
	return nil
}

func (r *rig) until(ctx context.Context, done func() bool) error {
	return wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
		if r.controller.Crashed() {
			return false, errors.New("the controller exited")
		}
		return done(), nil
	})
}

// finish waits for calls that trail behind, and adds up the phase.
func (r *rig) finish(ctx context.Context, start time.Time) (phase, error) {
	tailEnd := time.Now().Add(longestTail)
	if err := r.until(ctx, func() bool { return r.meter.quietFor(quiet) || time.Now().After(tailEnd) }); err != nil {
		return phase{}, err
	}
	accepted, throttled, last := r.meter.totals()
	p := phase{accepted: accepted, throttled: throttled, took: last.Sub(start)}
	for _, write := range r.controller.Kube.Writes(kubeproxy.Match{Since: start}) {
		switch write.Resource {
		case "events":
			p.events++
		case "leases":
			p.leases++
		default:
			p.writes++
		}
	}
	peak, err := r.controller.PeakMemory()
	p.peakMiB = float64(peak) / (1 << 20)
	return p, err
}

// createOnMoto is create, and fails unless moto then has one resource for each object.
func (r *rig) createOnMoto(ctx context.Context) (phase, error) {
	p, err := r.create(ctx)
	if err != nil {
		return p, err
	}
	resources, err := r.kind.List(ctx, r.account.Config)
	if err == nil && len(resources) != r.objects {
		err = fmt.Errorf("AWS has %d resources for %d objects", len(resources), r.objects)
	}
	return p, err
}
