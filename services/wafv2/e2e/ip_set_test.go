package wafv2_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

const ipv4 = "scope: REGIONAL, ipAddressVersion: IPV4, "

func TestANameIsFoundOnAnyPageAndNotTaken(t *testing.T) {
	s := simulate(t)
	for index := range 5 {
		s.WaitReady(s.apply("IPSet", fmt.Sprint("set", index), fmt.Sprint(ipv4, "addresses: [], name: set", index)))
	}
	s.WaitTerminal(s.apply("IPSet", "rival", ipv4+"addresses: [], name: set4"), "NotOwned")
	s.WantCalls(awsproxy.Match{Operation: "CreateIPSet"}, 5)
}

func TestAnIPSetCanBeEmptiedAndAdoptedSo(t *testing.T) {
	s := simulate(t)
	o := s.apply("IPSet", "office", ipv4+"name: office, addresses: [192.0.2.0/24, 198.51.100.0/24]")
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, "spec: {addresses: []}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "UpdateIPSet", Contains: `"Addresses":[]`}, 1)
	s.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(o)
	s.WaitGone(o)
	s.WaitReady(s.apply("IPSet", fmt.Sprintf(`office, annotations: {services.k8s.aws/adoption-policy: adopt,
		services.k8s.aws/adoption-fields: '{"name": "office", "scope": "REGIONAL", "id": %q}'}`,
		o.Field("status.id")), ""))
}

func TestALongIPSetIsComparedInAnyOrder(t *testing.T) {
	s := simulate(t)
	var blocks []string
	for index := range 3000 {
		blocks = append(blocks, fmt.Sprintf("10.%d.%d.0/24", index/256, index%256))
	}
	s.WaitReady(s.apply("IPSet", "office", ipv4+"name: office, addresses: ["+strings.Join(blocks, ",")+"]"))
	s.WantCalls(awsproxy.Match{Operation: "UpdateIPSet"}, 0)
}

func TestTheScopeCloudFrontNamesItsRegion(t *testing.T) {
	s := simulate(t)
	const spec = "name: office, scope: CLOUDFRONT, ipAddressVersion: IPV4, addresses: []"
	o := s.apply("IPSet", "office", spec)
	s.WaitTerminal(o, "AWSError", "services.k8s.aws/region: us-east-1")
}
