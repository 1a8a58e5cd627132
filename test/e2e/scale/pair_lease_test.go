package scale_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/world"
)

// elect turns leader election on, with the Leases in the scenario's namespace.
func (p pair) elect() {
	p.T.Helper()
	p.setFlag("enable-leader-election", "true")
	p.setFlag("leader-election-namespace", p.Namespace)
	p.Kubectl("create", "role", "leases", "--resource=leases", "--verb=create,get,update,watch")
	p.Kubectl("create", "rolebinding", "leases", "--role=leases", "--serviceaccount="+world.SystemNamespace+":ack-"+p.a.Service+"-controller")
}

// leaders returns the holder of each Lease that is held.
func (p pair) leaders() []string {
	p.T.Helper()
	var leases coordinationv1.LeaseList
	p.Must(p.World.Client.List(p.T.Context(), &leases, client.InNamespace(p.Namespace)))
	var holders []string
	for _, lease := range leases.Items {
		if holder := lease.Spec.HolderIdentity; holder != nil && *holder != "" {
			holders = append(holders, *holder)
		}
	}
	return holders
}

func (p pair) wantLeaders(n int) []string {
	p.T.Helper()
	leaders := p.leaders()
	if len(leaders) != n {
		p.T.Fatalf("the leaders are %q, want %d", leaders, n)
	}
	return leaders
}

func TestSharesByLabelEachHaveALeader(t *testing.T) {
	p := byLabel(t, "ec2")
	p.elect()
	p.Start()
	p.wantLeaders(2)

	p.vpc("nobodys", "c")
	first := p.vpc("first", "a")
	p.WaitReady(first)
	p.wantVPCs(first, p.vpc("second", "b"))
	p.Must(p.checkCallers(createVPC, "a", "b"))
}

func TestSharesByNamespaceEachHaveALeader(t *testing.T) {
	p := overlapping(t, "ec2")
	other := pair{p.AddNamespace(), p.a, p.b}
	p.a.Flags["watch-namespace"], p.b.Flags["watch-namespace"] = p.Namespace, other.Namespace
	p.elect()
	p.Start()
	p.wantLeaders(2)

	first := p.vpc("main", "any")
	p.WaitReady(first)
	p.wantVPCs(first, other.vpc("main", "any"))
	p.Must(p.checkCallers(createVPC, "a", "b"))
}

func TestAStoppedLeaderHandsOverMidCreate(t *testing.T) {
	p := overlapping(t, "ec2")
	p.elect()
	p.start(p.a)
	p.start(p.b)
	old := p.wantLeaders(1)[0]
	held, open := p.holdCreate()
	o := p.vpc("main", "any")
	p.WaitHits(held, 1)

	p.Must(p.a.Stop())
	if slices.Contains(p.leaders(), old) {
		t.Fatal("the stopped leader left its Lease to expire")
	}
	p.waitLooks("b")
	open()
	p.wantVPCs(o)
	p.Must(p.checkCallers(createVPC, "a"))
}

func TestALeaderThatIsCutOffMidCreate(t *testing.T) {
	p := overlapping(t, "ec2")
	p.elect()
	p.start(p.a)
	p.start(p.b)
	held, open := p.holdCreate()
	o := p.vpc("main", "any")
	p.WaitHits(held, 1)

	p.a.Kube.SetDown(true)
	p.waitLooks("b")
	open()
	p.wantVPCs(o)

	p.a.Kube.SetDown(false)
	p.Eventually(func() error {
		if !strings.Contains(p.a.Logs(), "Standing by") {
			return errors.New("the deposed leader is not standing by")
		}
		return nil
	})
	p.wantVPCs(o, p.vpc("later", "any"))
	p.Must(p.checkCallers(createVPC, "a", "b"))
}
