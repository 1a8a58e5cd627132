package suite

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/ackapi"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/process"
)

var ackKinds = sync.OnceValues(func() (map[string]map[string]ackapi.Kind, error) {
	root, err := process.RepoRoot()
	if err != nil {
		return nil, err
	}
	return ackapi.Read(root)
})

// takeOverExample creates an example, leaves the objects of its service as ACK would have stored them, and requires
// that they carry on: they add only tags to AWS, and the subject's resource is deleted as one that it made.
func takeOverExample(t *testing.T, example manifestFile, probe Probe) {
	all, err := ackKinds()
	if err != nil {
		t.Fatal(err)
	}
	service := example.subject().service()
	isACKs := func(o Object) bool { return o.service() == service && all[service][o.GetKind()].Fields != nil }
	if !isACKs(example.subject()) {
		t.Skip("ACK has no such kind")
	}
	skipEC2InShort(t, example)

	create := func() (s *Simulation, l *life, stored []Object) {
		s = Simulate(t, controllersOf(t, example)...)
		l = &life{actor: s.actor(), probe: probe, manifest: example.text}
		l.create()
		s.WaitReady(l.objects...)
		s.Patch(l.subject, `{"spec": `+cmp.Or(l.subject.Field("status.observed"), "{}")+"}")
		s.WaitReady(l.objects...)
		return s, l, slices.DeleteFunc(slices.Clone(l.objects), func(o Object) bool { return !isACKs(o) })
	}

	s, l, stored := create()
	s.takeOver(stored, all[service], true)
	// ACK stores an ARN only where a reply has one.
	s.takeOver(stored, all[service], false)
	s.WaitReady(l.objects...)
	l.Must(l.hasValue())
	l.edit()
	l.remove()

	t.Log("stage: deletion before the first pass")
	s, l, stored = create()
	// A probe may go by our own record, which the object will never have again.
	ours := Object{l.subject.DeepCopy()}
	l.probe.Read = func(ctx context.Context, config aws.Config, _ Object) (string, error) {
		return probe.Read(ctx, config, ours)
	}
	s.leaveAsACK(stored, all[service], true)
	if l.subject.takesForce() {
		s.Delete(l.subject)
		s.replaceConditions()
	}
	l.remove()
}

// leaveAsACK takes the owner tag off the resources of Ready objects, and gives the objects ACK's form.
func (s *Simulation) leaveAsACK(objects []Object, kinds map[string]ackapi.Kind, withARN bool) {
	for _, o := range objects {
		s.Must(s.Refresh(o))
		if s.resourceOwner(o) == "" {
			continue
		}
		s.outside(awsproxy.Match{}, func() { s.Must(s.controller.RemoveOwnerTag(s.T.Context(), o.Unstructured)) })
		if owner := s.resourceOwner(o); owner != "" {
			s.T.Fatalf("the resource of %s still has the owner tag %s", o, owner)
		}
	}
	for _, o := range objects {
		s.storeAsACK(o, kinds[o.GetKind()], withARN || slices.Contains(s.tableOf(o).Handles, parts.PathARN))
	}
	s.Restart()
}

// takeOver requires that Ready objects, once in ACK's form, come back to the resources that they had.
func (s *Simulation) takeOver(objects []Object, kinds map[string]ackapi.Kind, withARN bool) {
	s.T.Log("stage: takeover, with the ARN in status:", withARN)
	kept := []string{"spec", arnField, "status.ownership.bound"}
	before, owners := make([]Object, len(objects)), make([]string, len(objects))
	for i, o := range objects {
		s.Must(s.Refresh(o))
		before[i], owners[i] = Object{o.DeepCopy()}, s.resourceOwner(o)
		if !s.tableOf(o).AlwaysTagged() && o.Field("spec.tags") == "" {
			owners[i] = "" // An optional owner tag comes back only with those of spec.
		}
	}
	s.leaveAsACK(objects, kinds, withARN)

	since := time.Now()
	s.replaceConditions()
	s.WaitReady(objects...)
	s.Run(11 * time.Minute)
	s.WaitReady(objects...)
	WantOnlyTagsAdded(s.T, s.AWS, since)
	for i, o := range objects {
		for _, path := range kept {
			wantField(s.T, o, path, before[i].Field(path))
		}
		// A filled spec may add an optional part, such as a registry's id.
		identity, _, _ := unstructured.NestedStringMap(o.Object, "status", "ownership", "identity")
		earlier, _, _ := unstructured.NestedStringMap(before[i].Object, "status", "ownership", "identity")
		for path, want := range earlier {
			if identity[path] != want {
				s.T.Errorf("%s has the identity %q, and had %q", o, identity, earlier)
			}
		}
		if o.Condition("ACK.Adopted").Status == "True" {
			s.T.Errorf("%s is marked as adopted", o)
		}
		if got := s.resourceOwner(o); got != owners[i] {
			s.T.Errorf("the resource of %s has the owner tag %q, want %q", o, got, owners[i])
		}
		if got := o.Condition(Advisory).Message; got != "" && got != before[i].Condition(Advisory).Message {
			s.T.Errorf("%s has the advisory %q", o, got)
		}
	}
}

// replaceConditions gives each object a pass. ACK's conditions don't follow our rules, which the waits check.
func (s *Simulation) replaceConditions() { s.Run(time.Minute) }

func (s *Simulation) resourceOwner(o Object) string {
	s.T.Helper()
	if s.tableOf(o).Tagging == nil {
		return ""
	}
	owner, err := s.controller.ResourceOwner(s.T.Context(), o.Unstructured)
	s.Must(err)
	return owner
}

func (s *Simulation) tableOf(o Object) *parts.Kind {
	kinds := linkedService(s.T, o.service()).Kinds
	return kinds[slices.IndexFunc(kinds, func(kind *parts.Kind) bool { return kind.Name == o.GetKind() })]
}

// storeAsACK takes out of an object all that only this controller writes.
func (s *Simulation) storeAsACK(o Object, kind ackapi.Kind, withARN bool) {
	s.T.Helper()
	s.Patch(o, "metadata: {annotations: {services.k8s.aws/managed: null}}")
	status, _, err := unstructured.NestedMap(o.Object, "status")
	s.Must(err)
	listed := map[string]bool{"ackResourceMetadata": true}
	for path := range kind.Fields {
		if below, ok := strings.CutPrefix(path, "status."); ok {
			listed[below[:strings.IndexAny(below+".", ".[{")]] = true
		}
	}
	maps.DeleteFunc(status, func(name string, _ any) bool { return !listed[name] })
	status["conditions"] = []any{map[string]any{
		"type": "ACK.ResourceSynced", "status": "True", "message": "Resource synced successfully",
		"lastTransitionTime": "2025-03-01T10:00:00Z",
	}}
	unstructured.RemoveNestedField(status, "ackResourceMetadata", "partition")
	if !withARN {
		unstructured.RemoveNestedField(status, "ackResourceMetadata", "arn")
	}
	o.Object["status"] = status
	s.Must(s.controller.Client.Status().Update(s.T.Context(), o.Unstructured))
}
