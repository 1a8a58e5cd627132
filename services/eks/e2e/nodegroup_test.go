package eks_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"
)

const (
	groupSpec = `name: workers, clusterName: shop, nodeRole: "arn:aws:iam::111122223333:role/nodes", subnets: [subnet-a], `
	rollout   = "node-groups/workers/update-version"
	configure = "node-groups/workers/update-config"
)

func TestNewTemplateVersionWithACustomImageIsOneRollout(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	// As a spec that was filled from EKS has it.
	group := apply(s, "Nodegroup", groupSpec+`amiType: CUSTOM, version: "1.31", releaseVersion: ami-1, launchTemplate: {id: lt-custom, name: custom, version: "1"}`)
	s.WaitReady(group)
	s.Annotate(group, "eks.services.k8s.aws/force-update-version", "true")
	s.Patch(group, `spec: {launchTemplate: {version: "2"}}`)
	s.WaitReady(group)
	s.WantIdle()
	s.WantCalls(post(rollout, `"launchTemplate":{"id":"lt-custom","version":"2"}`), 1)
	s.WantCalls(post(rollout, `"force":true`), 1)

	s.Patch(group, `spec: {version: "1.32"}`)
	s.WaitTerminal(group, "InvalidSpec", "custom image")
	s.WantCalls(post(rollout, ""), 1)
	wantNoRefusal(s)
}

func TestNewTemplateVersionKeepsTheKubernetesVersion(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	group := apply(s, "Nodegroup", groupSpec+`launchTemplate: {name: disks, version: "1"}`)
	s.WaitReady(group)
	s.Patch(cluster, `spec: {version: "1.32"}`)
	s.WaitReady(cluster)
	s.Patch(group, `spec: {launchTemplate: {version: "2"}}`)
	s.WaitReady(group)
	if got := group.Field("status.observed.version"); got != "1.31" {
		t.Errorf("the nodes have %s", got)
	}

	setOutcome(s, "workers", "Failed")
	s.Patch(group, `spec: {version: "1.32"}`)
	s.WaitTerminal(group, "Failed", "the test asked for a failure")
	s.Patch(group, `spec: {version: "1.31"}`)
	s.WaitReady(group)
	s.WantCalls(post(rollout, ""), 2)
	wantNoRefusal(s)
}

func TestTheLatestTemplateVersionIsRolledOutOnlyByAnEdit(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	group := s.MakeReady("Nodegroup", "workers", groupSpec+"launchTemplate: {name: disks, version: $Latest}")
	s.Restart()
	s.WantIdle()
	s.WantCalls(post(rollout, ""), 0)
	s.Edit(group, `launchTemplate: {version: "2"}`)
	s.Edit(group, "launchTemplate: {version: $Latest}")
	s.WantCalls(post(rollout, "$Latest"), 1)

	setOutcome(s, "workers", "Failed")
	s.Patch(group, "spec: {launchTemplate: {version: $Default}}")
	s.WaitTerminal(group, "Failed", "the test asked for a failure")
	s.WantCalls(post(rollout, ""), 3)
	wantSettled(s)
}

func TestAFailedUpgradeDoesNotMoveNodesToTheLatestTemplate(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	group := s.MakeReady("Nodegroup", "workers",
		groupSpec+`version: "1.31", launchTemplate: {name: disks, version: $Latest}`)
	s.Edit(cluster, `version: "1.32"`)

	setOutcome(s, "workers", "Failed")
	s.Patch(group, `spec: {version: "1.32"}`)
	s.WaitTerminal(group, "Failed", "the test asked for a failure")
	s.Edit(group, `version: "1.31"`)
	s.WantCalls(post(rollout, ""), 1)
	s.WantCalls(post(rollout, "$Latest"), 0)
}

func TestAutoscalerKeepsItsSize(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	group := apply(s, "Nodegroup", groupSpec+"scalingConfig: {minSize: 1, desiredSize: 2, maxSize: 9}")
	s.Annotate(group, "eks.services.k8s.aws/desired-size-managed-by", "external-autoscaler")
	s.WaitReady(group)
	wantSize := func(want string) {
		t.Helper()
		s.WaitFor(group, func() error {
			if got := group.Field("status.desiredSize"); got != want {
				return fmt.Errorf("the size is %s, want %s", got, want)
			}
			return nil
		})
		s.WaitReady(group)
	}
	_, err := eks.NewFromConfig(s.AWS.Config).UpdateNodegroupConfig(t.Context(), &eks.UpdateNodegroupConfigInput{
		ClusterName: shop, NodegroupName: workers, ScalingConfig: &types.NodegroupScalingConfig{DesiredSize: new(int32(7))},
	})
	s.Must(err)
	wantSize("7")
	s.Patch(group, "spec: {scalingConfig: {maxSize: 8}}")
	wantSize("7")
	s.WantCalls(post(configure, "desiredSize"), 0)
	s.Patch(group, "spec: {scalingConfig: {maxSize: 5}}")
	wantSize("5")
	s.Annotate(group, "eks.services.k8s.aws/desired-size-managed-by", "ack-eks-controller")
	wantSize("2")
	wantNoRefusal(s)
}

func TestSettingsThatEKSWantsTogetherAreFilledIn(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	group := apply(s, "Nodegroup", groupSpec+"scalingConfig: {minSize: 3, maxSize: 9}, updateConfig: {updateStrategy: MINIMAL}")
	s.WaitReady(group)
	s.WantCalls(post("node-groups", `"desiredSize":3`), 1)
	s.Edit(group, "updateConfig: {maxUnavailablePercentage: 30}")
	s.Edit(group, "updateConfig: {maxUnavailablePercentage: null, updateStrategy: DEFAULT}")
	s.WantCalls(post(configure, `{"maxUnavailable":1,"updateStrategy":"DEFAULT"}`), 1)
	wantSettled(s)
}

func TestAutoscaledNodesStartWithinTheirLimits(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	group := apply(s, "Nodegroup", groupSpec+"scalingConfig: {minSize: 3, desiredSize: 1, maxSize: 9}")
	s.Annotate(group, "eks.services.k8s.aws/desired-size-managed-by", "external-autoscaler")
	s.WaitReady(group)
	s.WantCalls(post("node-groups", `"desiredSize":3`), 1)
	wantSettled(s)
}
