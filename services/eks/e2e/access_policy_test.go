package eks_test

import (
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

const viewPolicy = "policyARN: 'arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy'"

func TestOnlySomeEntriesForNodesHavePolicies(t *testing.T) {
	t.Parallel()
	s, _ := withEntries(t)
	const policies = "accessPolicies: [{" + viewPolicy + ", accessScope: {type: cluster}}]"
	s.MakeReady("AccessEntry", "auto", "clusterName: shop, type: EC2, principalARN: "+role+", "+policies)
	s.WantCalls(awsproxy.Match{Operation: "AssociateAccessPolicy"}, 1)

	linux := s.MakeReady("AccessEntry", "linux",
		"clusterName: shop, type: EC2_LINUX, principalARN: 'arn:aws:iam::111122223333:role/karpenter'")
	s.Patch(linux, "spec: {"+policies+"}")
	s.WaitTerminal(linux, "AWSError", "STANDARD")
	s.DeleteAndWait(linux)
}

func TestAPolicyThatIsListedTwiceGetsBothScopes(t *testing.T) {
	t.Parallel()
	s, _ := withEntries(t)
	const (
		inShop  = "{" + viewPolicy + ", accessScope: {type: namespace, namespaces: [shop]}}"
		inStore = "{" + viewPolicy + ", accessScope: {type: namespace, namespaces: [store]}}"
		inAll   = "{" + viewPolicy + ", accessScope: {type: cluster}}"
	)
	entry := s.MakeReady("AccessEntry", "team",
		"clusterName: shop, principalARN: "+role+", accessPolicies: ["+inShop+", "+inStore+"]")
	s.WantCalls(awsproxy.Match{Operation: "AssociateAccessPolicy", Contains: `["shop","store"]`}, 1)
	s.Edit(entry, "accessPolicies: ["+inShop+", "+inAll+", "+inStore+"]")
	s.WantCalls(awsproxy.Match{Operation: "AssociateAccessPolicy", Contains: `{"type":"cluster"}`}, 1)
	s.WantCalls(awsproxy.Match{Operation: "AssociateAccessPolicy"}, 2)
	wantSettled(s)
}
