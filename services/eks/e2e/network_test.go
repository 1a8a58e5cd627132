package eks_test

import (
	"strings"
	"testing"
)

func TestAllowedBlocksWaitForThePublicEndpoint(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	const private = "endpointPublicAccess: false, endpointPrivateAccess: true, publicAccessCIDRs: [192.0.2.0/24], subnetIDs:"
	cluster := apply(s, "Cluster", strings.Replace(clusterSpec, "subnetIDs:", private, 1))
	s.WaitReady(cluster)
	s.Edit(cluster, "resourcesVPCConfig: {publicAccessCIDRs: [198.51.100.0/24]}")
	s.WantCalls(post("update-config", ""), 0)

	s.Edit(cluster, "resourcesVPCConfig: {endpointPublicAccess: true}")
	s.WantCalls(post("update-config", ""), 1)
	s.WantCalls(post("update-config", `"endpointPublicAccess":true,"publicAccessCidrs":["198.51.100.0/24"]`), 1)
	wantSettled(s)
}

func TestRemoteNetworksAreRemovedWhole(t *testing.T) {
	t.Parallel()
	s, cluster := withEntries(t)
	s.Edit(cluster, "remoteNetworkConfig: {remoteNodeNetworks: [{cidrs: [10.80.0.0/16]}]}")
	s.Edit(cluster, "remoteNetworkConfig: null")
	s.WantCalls(post("update-config", `{"remoteNodeNetworks":[],"remotePodNetworks":[]}`), 1)
	wantSettled(s)
}

func TestAnEmptyListOfAllowedBlocksIsEKSsDefault(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.MakeReady("Cluster", "shop", strings.Replace(clusterSpec, "subnetIDs:", "publicAccessCIDRs: [], subnetIDs:", 1))
	s.WantCalls(post("update-config", ""), 0)
	wantSettled(s)
}
