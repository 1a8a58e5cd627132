package suite

import (
	"fmt"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// CreateThenAdopt takes a spec that holds what AWS reports, as ACK writes that back. The spec must create its resource
// and, once that has been retained, adopt it with no other write than the operation that adds tags.
func (s *Simulation) CreateThenAdopt(service, kind, spec, addTags string) {
	s.T.Helper()
	apply := func(annotation string) Object {
		return s.Apply(fmt.Sprintf(`{apiVersion: %s/v1alpha1, kind: %s, spec: {%s},
  metadata: {name: filled, annotations: {services.k8s.aws/%s}}}`, service+groupSuffix, kind, spec, annotation))
	}
	made := apply("deletion-policy: retain")
	s.WaitReady(made)
	s.Delete(made)
	s.WaitGone(made)

	since := time.Now()
	s.WaitReady(apply("adoption-policy: adopt-or-create"))
	for _, write := range s.AWS.Calls(awsproxy.Match{Writes: true, Since: since}) {
		if write.SDKOperation != addTags {
			s.T.Errorf("adoption sent %s", write)
		}
	}
}
