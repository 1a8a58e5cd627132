package refs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func target(id string, usable bool, synced, reason string) tree.Value {
	return tree.MustParse(fmt.Sprintf(
		`{"status":{"id":%q,"ownership":{"usable":%v},"conditions":[{"type":"ACK.ResourceSynced","status":%q,"reason":%q}]}}`, id, usable, synced, reason))
}

var targets = map[string]tree.Value{
	"home/ready":    target("r", true, "True", "Synced"),
	"away/ready":    target("far", true, "True", "Synced"),
	"home/ack":      target("a", false, "True", ""),
	"home/blank":    target("", true, "True", "Synced"),
	"home/creating": target("c", false, "False", "Busy"),
	"home/updating": target("u", true, "False", "Updating"),
	"home/cyclic":   target("y", true, "False", "WaitingForReference"),
	"home/leaving":  target("l", true, "True", "Synced").With("metadata.deletionTimestamp", tree.String("now")),
}

func lookup(_ context.Context, key Key, _ string) Target {
	if key.Name == "forbidden" {
		return Target{Err: errors.New("denied")}
	}
	return Target{Object: targets[key.Namespace+"/"+key.Name], Watched: true}
}

func TestResolve(t *testing.T) {
	kind := &parts.Kind{Fields: []parts.Field{{Path: "spec.id", AtCreate: true}}}
	for field, into := range map[tree.Path]string{"spec.ref": "id", "spec.refs": "ids", "spec.o.ref": "id", "spec.l[].p[].ref": "id", "spec.m{}.ref": "id"} {
		kind.References = append(kind.References, parts.Reference{Field: field, Into: into, Kind: "Thing", From: "status.id"})
	}
	// <name> stands for a reference.
	expand := strings.NewReplacer("<away/", `{"from":{"namespace":"away","name":"`, "<", `{"from":{"name":"`, ">", `"}}`, "'", `"`)
	for _, c := range []struct {
		name, spec, want, waiting, leaving, fault string
		held                                      tree.Path
		bound, cross, poll                        bool
	}{
		{name: "literal", spec: `{'id':'x'}`, want: `{'id':'x'}`},
		{name: "top level", spec: `{'ref':<ready>}`, want: `{'id':'r'}`},
		{name: "nested", spec: `{'o':{'ref':<ready>,'k':1}}`, want: `{'o':{'id':'r','k':1}}`},
		{name: "in lists", spec: `{'l':[{'p':[{'ref':<ready>},{'id':'x'}]},{}]}`, want: `{'l':[{'p':[{'id':'r'},{'id':'x'}]},{}]}`},
		{name: "in a map", spec: `{'m':{'a.b':{'ref':<ready>}}}`, want: `{'m':{'a.b':{'id':'r'}}}`},
		{name: "mixed with literals", spec: `{'ids':['x','r'],'refs':[<ready>,<ack>]}`, want: `{'ids':['x','r','a']}`},
		{name: "one of a list is missing", spec: `{'refs':[<ready>,<none>]}`, want: `{'ids':['r']}`, held: "spec.ids", waiting: "Thing home/none, which does not exist"},
		{name: "deep wait", spec: `{'l':[{'p':[{'ref':<creating>}]}]}`, want: `{'l':[{'p':[{}]}]}`, held: "spec.l", waiting: "is not Ready"},
		{name: "no value", spec: `{'ref':<blank>}`, want: `{}`, held: "spec.id", waiting: "has no status.id"},
		{name: "unreadable", spec: `{'ref':<forbidden>}`, want: `{}`, held: "spec.id", waiting: "denied", poll: true},
		{name: "being deleted", spec: `{'ref':<leaving>}`, want: `{}`, held: "spec.id", waiting: "is being deleted", leaving: "l"},
		{name: "a create waits for Ready", spec: `{'ref':<updating>}`, want: `{}`, held: "spec.id", waiting: "is not Ready"},
		{name: "an update of the target unsettles no user", spec: `{'ref':<updating>}`, bound: true, want: `{'id':'u'}`},
		{name: "cycle", spec: `{'ref':<cyclic>,'refs':[<updating>]}`, want: `{'id':'y','ids':['u']}`},
		{name: "other namespace allowed", spec: `{'ref':<away/ready>}`, cross: true, want: `{'id':'far'}`},
		{name: "other namespace", spec: `{'ref':<away/ready>}`, fault: "--enable-cross-namespace"},
		{name: "both", spec: `{'id':'x','ref':<ready>}`, fault: "spec.ref and spec.id are both set"},
		{name: "no name", spec: `{'refs':[{}]}`, fault: "spec.refs needs from.name"},
	} {
		t.Run(c.name, func(t *testing.T) {
			resolver := Resolver{Kind: kind, Namespace: "home", Bound: c.bound, CrossNamespace: c.cross, Lookup: lookup}
			got, err := resolver.Resolve(t.Context(), tree.MustParse(`{"spec":`+expand.Replace(c.spec)+`}`))
			if c.fault != "" {
				if err == nil || !strings.Contains(err.Error(), c.fault) || strings.Contains(got.Desired.JSON(), "far") {
					t.Errorf("got %s, %v", got.Desired.JSON(), err)
				}
				return
			}
			var held []tree.Path
			if c.held != "" {
				held = append(held, c.held)
			}
			if err != nil || got.Desired.Field("spec").JSON() != expand.Replace(c.want) || !slices.Equal(got.Held, held) || got.Poll != c.poll ||
				!strings.Contains(strings.Join(got.Waiting, ";"), c.waiting) || strings.Join(got.Leaving, ",") != c.leaving {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}

func TestMatters(t *testing.T) {
	ready := targets["home/ready"]
	for _, c := range []struct {
		name          string
		before, after tree.Value
		want          bool
	}{
		{"becomes Ready", target("r", true, "False", "Updating"), ready, true},
		{"new value", target("old", true, "True", "Synced"), ready, true},
		{"deletion starts", ready, ready.With("metadata.deletionTimestamp", tree.String("now")), true},
		{"joins a cycle", target("r", true, "False", "Updating"), target("r", true, "False", "WaitingForReference"), true},
		{"metadata", ready, ready.With("metadata.resourceVersion", tree.String("2")), false},
		{"a retry", target("", false, "False", "WaitingForReference"), target("r", false, "False", "AWSError"), false},
	} {
		if matters(c.before, c.after) != c.want {
			t.Errorf("%s: want %v", c.name, c.want)
		}
	}
}

func TestGraph(t *testing.T) {
	a, b, c := Key{Name: "a"}, Key{Name: "b"}, Key{Name: "c"}
	graph := NewGraph()
	for _, edge := range [][2]Key{{b, c}, {a, c}, {a, c}, {a, b}, {b, a}} {
		graph.Add(edge[0], edge[1])
	}
	if got := graph.Users(c); !slices.Equal(got, []Key{a, b}) {
		t.Errorf("users: %v", got)
	}
	if dropped := graph.Retain(a, []Key{b}); !slices.Equal(dropped, []Key{c}) || !slices.Equal(graph.Users(c), []Key{b}) {
		t.Errorf("dropped %v, leaving %v", dropped, graph.Users(c))
	}
	graph.Retain(a, nil)
	graph.Retain(b, nil)
	if len(graph.users)+len(graph.targets) > 0 {
		t.Errorf("left over: %v %v", graph.users, graph.targets)
	}
}
