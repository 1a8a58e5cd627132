package scale_test

import (
	"slices"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
	"github.com/ackord/ackord/test/harness/kubeproxy"
)

func TestCallsAndWritesForEachObject(t *testing.T) {
	t.Parallel()
	const objects = 40
	for _, target := range []struct {
		kind            fleet.Kind
		create, recheck float64
	}{{fleet.Queue, 4, 2}, {fleet.Repository, 3, 1.1}, {fleet.VPC, 2.5, 0.1}} {
		t.Run(target.kind.Name, func(t *testing.T) {
			c := newCrowd(t, target.kind, objects)
			want := func(phase string, calls float64, writes, events int) {
				began := c.run()
				if got := len(c.calls(began)); got == 0 || float64(got) > calls*objects {
					t.Errorf("%d AWS calls to %s %d objects, want at most %v each", got, phase, objects, calls)
				}
				all := c.Controller.Kube.Writes(kubeproxy.Match{Since: began})
				told := c.Controller.Kube.Writes(kubeproxy.Match{Since: began, Group: "events.k8s.io"})
				if len(all)-len(told) != writes*objects || len(told) > events*objects {
					t.Errorf("%d Kubernetes writes and %d Events to %s %d objects, want %d and at most %d each",
						len(all)-len(told), len(told), phase, objects, writes, events)
				}
				c.Stop()
			}
			want("create", target.create, 3, 1)
			want("re-check", target.recheck, 0, 0)
			c.resources()
		})
	}
}

func TestABatchRepairsOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	for _, kind := range []fleet.Kind{fleet.Repository, fleet.VPC} {
		t.Run(kind.Name, func(t *testing.T) {
			if kind.Name == "VPC" {
				suite.Repeats(t, "the case of Repository")
			}
			c := newCrowd(t, kind, 6)
			c.run()
			c.Stop()
			before := c.resources()
			c.Must(kind.Remove(t.Context(), c.AWS.Config, before[0].ID))
			c.Must(kind.SetTag(t.Context(), c.AWS.Config, before[1].ID, "drifted"))

			began := c.run()
			c.Eventually(func() error { return c.wantWrites(began, 2) })
			c.waitMetric(`ack_objects\{.*ready="true".*\}`, len(c.names))
			if after := c.resources(); slices.ContainsFunc(after, func(r fleet.Resource) bool { return r.Tag != "a" }) {
				t.Errorf("AWS has %v", after)
			}
			for _, untouched := range before[2:] {
				if writes := c.Controller.Kube.Writes(kubeproxy.Match{Since: began, Contains: "/" + untouched.Object}); len(writes) > 0 {
					t.Errorf("wrote %v", writes)
				}
			}
			c.waitMetric(`ack_drift_repairs_total\{.*\}`, 2)
		})
	}
}

func TestAbsenceFromABatchCreatesNothing(t *testing.T) {
	c := newCrowd(t, fleet.VPC, 6)
	c.run()
	c.Stop()
	blind := c.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "DescribeVpcs", Contains: "Filter.1.Value.2"}, Effect: awsproxy.Empty()})

	began := c.run()
	c.WaitHits(blind, 1)
	c.Must(c.wantWrites(began, 0))
	if writes := c.Controller.Kube.Writes(kubeproxy.Match{Since: began}); len(writes) > 0 {
		t.Errorf("wrote %v", writes)
	}
	c.resources()
}
