package scale

import (
	"strings"
	"sync"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/internal/awsproxy"
	"github.com/ackord/ackord/test/internal/fleet"
)

// A delete that races with the finalizer removes the object at once. Taking the finalizer off has the same effect.
func TestAnObjectThatVanishesDuringItsCreate(t *testing.T) {
	t.Parallel()
	for policy, left := range map[string]int{"delete": 0, "retain": 1} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			s := suite.New(t, "ecr")
			var gate sync.WaitGroup
			gate.Add(1)
			open := sync.OnceFunc(gate.Done)
			defer open()
			held := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateRepository"}, Effect: awsproxy.Before(gate.Wait)})
			o := s.Apply(`{apiVersion: ecr.services.k8s.aws/v1alpha1, kind: Repository, spec: {name: app},
  metadata: {name: app, annotations: {services.k8s.aws/deletion-policy: ` + policy + `}}}`)
			s.WaitHits(held, 1)
			s.Patch(o, "metadata: {finalizers: []}")
			s.Delete(o)
			s.WaitGone(o)

			open()
			s.WaitHits(hits(func() int { return strings.Count(s.Controller.Logs(), "its deletion policy has been applied") }), 1)
			resources, err := fleet.Repository.List(t.Context(), s.AWS.Config)
			if err != nil || len(resources) != left {
				t.Errorf("AWS has %v, %v; want %d", resources, err, left)
			}
		})
	}
}
