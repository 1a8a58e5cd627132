package main

import (
	"context"
	"fmt"

	"github.com/ackord/ackord/test/harness/fleet"
)

const (
	createWrites  = 3
	leastSpeedup  = 5
	floorIsTheCap = "bound by the floor"
)

var costTargets = map[string]struct{ createCalls, recheckCalls, peakMiB float64 }{
	"Queue":      {4, 2, 45},
	"Repository": {3, 1.1, 47},
	"VPC":        {2.5, 0.1, 62},
}

// costAndSpeedup serves those scenarios, and plan, from one run with the default flags.
func (b *bench) costAndSpeedup(ctx context.Context, kind fleet.Kind) error {
	var created phase
	err := b.withRig(ctx, setup{title: "default flags", kind: kind, objects: b.objects}, func(ctx context.Context, r *rig) (err error) {
		if created, err = r.createOnMoto(ctx); err != nil {
			return err
		}
		b.show(r.subject(), "seconds until all are Ready", created.took.Seconds())
		if !b.wants("cost") && !b.wants("plan") {
			return nil
		}
		rechecked, err := r.recheck(ctx, nil)
		if err == nil && b.wants("cost") {
			b.reportCost(r.setup, created, rechecked)
		}
		if err == nil && b.wants("plan") {
			err = b.plan(ctx, r, rechecked)
		}
		return err
	})
	if err != nil || !b.wants("speedup") {
		return err
	}
	return b.speedup(ctx, kind, created)
}

func (b *bench) reportCost(s setup, created, rechecked phase) {
	subject, target := s.subject(), costTargets[s.kind.Name]
	each := func(n int) float64 { return float64(n) / float64(s.objects) }
	b.atMost(subject, "AWS calls to create, each", each(created.calls()), target.createCalls)
	b.atMost(subject, "AWS calls to re-check, each", each(rechecked.calls()), target.recheckCalls)
	b.atMost(subject, "Kubernetes writes to create, each", each(created.writes), createWrites)
	b.judge(subject, "Kubernetes writes to re-check, each", each(rechecked.writes), "none", rechecked.writes == 0)
	b.show(subject, "Events to create, each", each(created.events))
	b.show(subject, "Events to re-check, each", each(rechecked.events))
	b.show(subject, "Lease writes, in all", float64(created.leases+rechecked.leases))
	b.show(subject, "seconds to restart and re-check", rechecked.took.Seconds())
	b.atMost(subject, "peak memory, MiB", max(created.peakMiB, rechecked.peakMiB), target.peakMiB)
	b.notePhases(subject, created, rechecked)
}

func (b *bench) notePhases(subject string, created, rechecked phase) {
	b.note("%s, to create: %s; %.1f MiB.", subject, created.accepted, created.peakMiB)
	b.note("%s, to re-check: %s; %.1f MiB.", subject, rechecked.accepted, rechecked.peakMiB)
}

func (b *bench) speedup(ctx context.Context, kind fleet.Kind, created phase) error {
	serial := setup{
		title: "one worker and no batching", kind: kind, objects: b.objects,
		flags: map[string]string{"reconcile-default-max-concurrent-syncs": "1", "aws-batch-window": "0"},
	}
	return b.withRig(ctx, serial, func(ctx context.Context, r *rig) error {
		slow, err := r.createOnMoto(ctx)
		if err != nil {
			return err
		}
		subject, speedup := r.subject(), slow.took.Seconds()/created.took.Seconds()
		b.show(subject, "seconds with one worker and no batching", slow.took.Seconds())
		b.judge(subject, "times sooner than that", speedup, fmt.Sprint("at least ", leastSpeedup), speedup >= leastSpeedup)
		floor := floorSeconds(kind.Service, created.accepted)
		if kind.Service != "ec2" || floor == 0 {
			return nil
		}
		if speedup < leastSpeedup && slow.took.Seconds()/floor < leastSpeedup {
			b.rows[len(b.rows)-1].result = floorIsTheCap
		}
		b.show(subject, "floor that EC2's write limit sets, seconds", floor)
		b.show(subject, "time until all are Ready, over the floor", created.took.Seconds()/floor)
		return nil
	})
}
