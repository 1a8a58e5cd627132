package startup

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestEachShareHasOneLease(t *testing.T) {
	nameFor := func(args string) string {
		opts, err := options.Parse(append(strings.Fields(args), "--aws-region=us-west-2"), []string{"Widget", "Gadget"})
		must(t, err)
		return newProcess(Config{Service: parts.Service{Name: "toys", Kinds: []*parts.Kind{widget, gadget}}, Options: opts}).leaseName()
	}
	shares := map[string]string{}
	for _, spellings := range [][]string{
		{"", "--reconcile-resources=gadget,widget", "--watch-namespace=a --leader-election-id=ack-toys.services.k8s.aws"},
		{"--watch-namespace=a"},
		{"--watch-namespace=a,b", "--watch-namespace=b,a,b"},
		{"--watch-selectors=a"},
		{"--watch-selectors=a=1,b!=2", "--watch-selectors=b!=2,a=1"},
		{"--watch-selectors=a --watch-namespace=a"},
		{"--reconcile-resources=widget"},
	} {
		name := nameFor(spellings[0])
		if other, taken := shares[name]; taken {
			t.Errorf("%q and %q both have the Lease %s", other, spellings[0], name)
		}
		shares[name] = spellings[0]
		for _, args := range spellings[1:] {
			if got := nameFor(args); got != name {
				t.Errorf("%q has the Lease %s, and %q has %s", args, got, spellings[0], name)
			}
		}
	}
}
