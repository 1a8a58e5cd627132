package eks_test

import "testing"

const builtInPools = `computeConfig: {enabled: true, nodePools: [general-purpose, system], nodeRoleARN: "arn:aws:iam::111122223333:role/auto"}`

func TestAutoModeFollowsTheOneSwitchThatSpecHas(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	cluster := apply(s, "Cluster", clusterSpec+", accessConfig: {authenticationMode: API}, "+builtInPools)
	s.WaitReady(cluster)
	s.Edit(cluster, "computeConfig: {enabled: false}")
	s.WantCalls(post("update-config", `"blockStorage":{"enabled":false}`), 1)
	s.Edit(cluster, "computeConfig: {enabled: true}")
	s.WantCalls(post("update-config", `"elasticLoadBalancing":{"enabled":true}`), 1)
	s.Edit(cluster, "computeConfig: null")
	s.WantCalls(post("update-config", ""), 3)
	wantSettled(s)
}

func TestBuiltInPoolsGoWithTheirRole(t *testing.T) {
	t.Parallel()
	s, cluster := withEntries(t)
	s.Edit(cluster, builtInPools)
	s.Edit(cluster, "computeConfig: {nodePools: []}")
	s.WantCalls(post("update-config", `"computeConfig":{"enabled":true,"nodePools":[]}`), 1)
	wantSettled(s)
}

func TestSwitchesThatDisagreeAreNotOverruled(t *testing.T) {
	t.Parallel()
	s, cluster := withEntries(t)
	s.Patch(cluster, "spec: {computeConfig: {enabled: true}, storageConfig: {blockStorage: {enabled: false}}}")
	s.WaitTerminal(cluster, "AWSError", "enabled or disabled together")
}
