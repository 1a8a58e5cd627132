package scale_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
	"github.com/ackord/ackord/test/harness/world"
)

var createVPC = awsproxy.Match{Operation: "CreateVpc"}

// pair is a scenario with the instances a and b, not yet started. Their names are their access keys.
type pair struct {
	*suite.Scenario
	a, b *world.Controller
}

// overlapping returns instances that both watch every object of the namespace.
func overlapping(t *testing.T, service string) pair {
	t.Helper()
	t.Parallel()
	s := suite.Prepare(t, service)
	p := pair{s, s.Controller, s.AddController(service)}
	p.a.Env["AWS_ACCESS_KEY_ID"], p.b.Env["AWS_ACCESS_KEY_ID"] = "a", "b"
	// Tests hold a create back for longer than their usual window.
	p.setFlag("aws-consistency-window", "5m")
	return p
}

// byLabel returns instances that take the objects whose label "share" is their name.
func byLabel(t *testing.T, service string) pair {
	t.Helper()
	p := overlapping(t, service)
	p.a.Flags["watch-selectors"], p.b.Flags["watch-selectors"] = "share=a", "share=b"
	return p
}

func (p pair) setFlag(name, value string) { p.a.Flags[name], p.b.Flags[name] = value, value }

func (p pair) start(c *world.Controller) {
	p.T.Helper()
	p.Must(c.Start(p.T.Context()))
}

// apply takes the fields of spec in YAML's flow style.
func (p pair) apply(kind, name, share, fields string) suite.Object {
	p.T.Helper()
	return p.Apply(fmt.Sprintf("apiVersion: %s.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: %s, labels: {share: %s}}\nspec: {%s}",
		p.a.Service, kind, name, share, fields))
}

func (p pair) vpc(name, share string) suite.Object {
	p.T.Helper()
	return p.apply("VPC", name, share, "cidrBlocks: [10.0.0.0/16]")
}

// gate returns a function that blocks until open is called, or the test ends.
func (p pair) gate() (wait, open func()) {
	opened := make(chan struct{})
	open = sync.OnceFunc(func() { close(opened) })
	p.T.Cleanup(open)
	return func() { <-opened }, open
}

// holdCreate keeps the first CreateVpc in flight, and unseen by reads, until open is called.
func (p pair) holdCreate() (held *awsproxy.ActiveRule, open func()) {
	wait, open := p.gate()
	return p.AWS.Add(awsproxy.Rule{Match: createVPC, Times: 1, Effect: awsproxy.Before(wait)}), open
}

// callers returns the instance that made each matching call.
func (p pair) callers(match awsproxy.Match) []string {
	var names []string
	for _, call := range p.AWS.Calls(match) {
		names = append(names, call.AccessKey)
	}
	return names
}

func (p pair) checkCallers(match awsproxy.Match, want ...string) error {
	if got := p.callers(match); !slices.Equal(got, want) {
		return fmt.Errorf("%s was called by %q, want %q", match.Operation, got, want)
	}
	return nil
}

// waitLooks waits until an instance has read AWS in several more passes, in any of which it could have created.
func (p pair) waitLooks(instance string) {
	p.T.Helper()
	looks := func() int {
		return len(slices.DeleteFunc(p.callers(awsproxy.Match{Operation: "DescribeVpcs"}), func(name string) bool { return name != instance }))
	}
	want := looks() + 4
	p.Eventually(func() error {
		if got := looks(); got < want {
			return fmt.Errorf("%s has looked for VPCs %d times, want %d", instance, got, want)
		}
		return nil
	})
}

// wantVPCs waits until the objects are Ready, and requires that AWS has their VPCs and no other.
func (p pair) wantVPCs(objects ...suite.Object) {
	p.T.Helper()
	p.WaitReady(objects...)
	resources, err := fleet.VPC.List(p.T.Context(), p.AWS.Config)
	p.Must(err)
	var got, want []string
	for _, resource := range resources {
		got = append(got, resource.ID)
	}
	for _, o := range objects {
		want = append(want, o.Field("status.vpcID"))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		p.T.Fatalf("AWS has the VPCs %q, and the objects have %q", got, want)
	}
}
