package eks_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
)

// A GitOps tool gives up on a sync when an object stalls.
func TestClusterAndItsPartsAreUpgradedInOneEdit(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	group := apply(s, "Nodegroup", groupSpec+`version: "1.31"`)
	proxy := apply(s, "Addon", "clusterName: shop, name: kube-proxy, addonVersion: v1.31.0-eksbuild.1")
	s.WaitReady(group, proxy)

	s.Patch(cluster, `spec: {version: "1.33"}`)
	s.Patch(group, `spec: {version: "1.33", releaseVersion: 1.33.4-20260202}`)
	s.WaitNotReady(group, "Waiting", "the cluster to reach 1.33")
	s.Run(time.Minute)
	s.Patch(proxy, "spec: {addonVersion: v1.32.0-eksbuild.1}")
	s.WaitNotReady(proxy, "Waiting", "the cluster's update")
	for range 120 {
		s.Run(time.Minute)
		for _, o := range []suite.Object{cluster, group, proxy} {
			if s.Must(s.Refresh(o)); hasStalled(o) {
				t.Fatalf("%s stalled: %s", o, o.Field("status.conditions"))
			}
		}
	}
	s.WaitReady(cluster, group, proxy)
	s.WantCalls(post(rollout, `"version":"1.32"`), 1)
	s.WantCalls(post(rollout, `"releaseVersion":"1.33.4-20260202"`), 1)
	s.WantCalls(post(rollout, ""), 2)
}

func hasStalled(o suite.Object) bool {
	for _, c := range o.Conditions() {
		if c.Type == "Stalled" && c.Status == "True" {
			return true
		}
	}
	return false
}

func TestNewNodesWaitForTheClustersVersion(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	group := apply(s, "Nodegroup", groupSpec+`version: "1.32"`)
	s.WaitNotReady(group, "Waiting", "the cluster to reach 1.32")
	s.Edit(cluster, `version: "1.32"`)
	s.WaitReady(group)
	wantSettled(s)
}

func TestAddonVersionThatNoUpdateWillAllowIsAFault(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	proxy := apply(s, "Addon", "clusterName: shop, name: kube-proxy")
	s.WaitReady(proxy)
	s.Patch(proxy, "spec: {addonVersion: v1.39.0-eksbuild.1}")
	s.WaitTerminal(proxy, "AWSError", "not supported")
}
