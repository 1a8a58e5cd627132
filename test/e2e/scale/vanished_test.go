package scale_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fleet"
)

func applyRepository(s *suite.Scenario, name, policy string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf(`{apiVersion: ecr.services.k8s.aws/v1alpha1, kind: Repository, spec: {name: %s},
  metadata: {name: app, annotations: {services.k8s.aws/deletion-policy: %s}}}`, name, policy))
}

func wantRepositories(s *suite.Scenario, want ...string) {
	s.T.Helper()
	resources, err := fleet.Repository.List(s.T.Context(), s.AWS.Config)
	s.Must(err)
	var got []string
	for _, resource := range resources {
		got = append(got, path.Base(resource.ID))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.T.Errorf("AWS has %q, want %q", got, want)
	}
}

func waitCleanedUp(s *suite.Scenario) {
	s.T.Helper()
	s.WaitHits(hits(func() int { return strings.Count(s.Controller.Logs(), "its deletion policy has been applied") }), 1)
}

// A delete that races with the finalizer removes the object at once. Taking the finalizer off has the same effect.
func TestAnObjectThatVanishesDuringItsCreate(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		policy string
		// again is the repository that a new object of the same name asks for.
		again string
		left  []string
	}{
		"delete":                     {policy: "delete"},
		"retain":                     {policy: "retain", left: []string{"first"}},
		"made again":                 {policy: "delete", again: "first", left: []string{"first"}},
		"made again for another":     {policy: "delete", again: "second", left: []string{"second"}},
		"retained, and then another": {policy: "retain", again: "second", left: []string{"first", "second"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suite.New(t, "ecr")
			var gate sync.WaitGroup
			gate.Add(1)
			open := sync.OnceFunc(gate.Done)
			defer open()
			held := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateRepository"}, Effect: awsproxy.Before(gate.Wait)})
			o := applyRepository(s, "first", c.policy)
			s.WaitHits(held, 1)
			s.Patch(o, "metadata: {finalizers: []}")
			s.Delete(o)
			s.WaitGone(o)

			var next []suite.Object
			if c.again != "" {
				next = append(next, applyRepository(s, c.again, "delete"))
			}
			open()
			waitCleanedUp(s)
			s.WaitReady(next...)
			wantRepositories(s, c.left...)
		})
	}
}
