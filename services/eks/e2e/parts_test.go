package eks_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/services/eks/fakeeks"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/moto"
)

const role = `"arn:aws:iam::111122223333:role/app"`

func TestPartsThatNameTheirClusterWaitForIt(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	cluster := apply(s, "Cluster", clusterSpec)
	s.WaitNotReady(cluster, "")
	group := apply(s, "Nodegroup", groupSpec)
	s.WaitNotReady(group, "Waiting", "not in ACTIVE status")
	s.WaitReady(cluster, group)
}

func TestAccessEntryWaitsForTheAuthenticationMode(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	entry := apply(s, "AccessEntry", "clusterName: shop, principalARN: "+role)
	s.WaitNotReady(entry, "Waiting", "authentication mode")
	s.Delete(entry)
	s.WaitGone(entry)

	entry = apply(s, "AccessEntry", "clusterName: shop, principalARN: "+role)
	s.Patch(cluster, "spec: {accessConfig: {authenticationMode: API}}")
	s.WaitReady(cluster, entry)
}

func TestNodeEntryKeepsTheGroupThatEKSGaveIt(t *testing.T) {
	t.Parallel()
	s, _ := withEntries(t)
	entry := apply(s, "AccessEntry", "clusterName: shop, type: EC2_LINUX, kubernetesGroups: [], principalARN: "+role)
	s.WaitReady(entry)
	s.Edit(entry, "kubernetesGroups: [system:nodes]")
	s.Edit(entry, "kubernetesGroups: null")
	wantSettled(s)

	s.Patch(entry, "spec: {kubernetesGroups: [admins]}")
	s.WaitTerminal(entry, "AWSError")
}

func TestAddonThatFailedOverAConflictTakesTheRemedy(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	moto.Fake(s.AWS, func(f *fakeeks.Fake) { f.SelfManaged = []string{"coredns"} })
	addon := apply(s, "Addon", "clusterName: shop, name: coredns")
	s.WaitTerminal(addon, "Failed", "CREATE_FAILED", "Conflicts found")
	s.WantIdle()
	s.Edit(addon, "resolveConflicts: OVERWRITE")
	wantSettled(s)
}

func TestAddonPreservesChangesFromItsFirstUpdateOn(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	addon := s.MakeReady("Addon", "dns", "clusterName: shop, name: coredns, resolveConflicts: PRESERVE")
	s.Edit(addon, "addonVersion: v1.1.0-eksbuild.1")
	s.WantCalls(post("addons/coredns/update", "PRESERVE"), 1)
	wantSettled(s)
}

func TestAddonMovesFromItsServiceAccountRoleToPodIdentity(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	addon := apply(s, "Addon", "clusterName: shop, name: vpc-cni, serviceAccountRoleARN: "+role)
	s.WaitReady(addon)
	s.Edit(addon, "podIdentityAssociations: [{serviceAccount: aws-node, roleARN: "+role+"}]")
	s.WantIdle()
	s.WantCalls(post("addons/vpc-cni/update", ""), 1)

	s.Edit(addon, "podIdentityAssociations: null")
	s.WantCalls(post("addons/vpc-cni/update", "serviceAccountRoleArn"), 2)
	wantSettled(s)
}

func TestCapabilityRecoversFromAFailedUpdate(t *testing.T) {
	t.Parallel()
	s, _ := withEntries(t)
	capability := apply(s, "Capability", "clusterName: shop, name: kro, type: KRO, deletePropagationPolicy: RETAIN, roleARN: "+role)
	s.WaitReady(capability)
	setOutcome(s, "kro", "Failed")
	s.Patch(capability, `spec: {roleARN: "arn:aws:iam::111122223333:role/wrong"}`)
	s.WaitTerminal(capability, "Failed")
	setOutcome(s, "kro", "Successful")
	s.Edit(capability, `roleARN: "arn:aws:iam::111122223333:role/right"`)
}

func TestFargateProfilesTakeTurns(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	profile := func(name string) suite.Object {
		return s.Apply(fmt.Sprintf(`{apiVersion: eks.services.k8s.aws/v1alpha1, kind: FargateProfile, metadata: {name: %[1]s},
  spec: {clusterName: shop, name: %[1]s, selectors: [{namespace: a}, {namespace: b}], podExecutionRoleARN: %[2]s}}`, name, role))
	}
	first, second := profile("first"), profile("second")
	s.WaitReady(first, second)
	s.Delete(first, second)
	s.Run(0)
	third := profile("third")
	s.WaitNotReady(third, "Waiting", "in status DELETING")
	s.WaitGone(first, second)
	s.WaitReady(third)
}

func TestAssociationCanBeMadeAgainAtOnce(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	const spec = "clusterName: shop, namespace: web, serviceAccount: app, roleARN: " + role
	association := apply(s, "PodIdentityAssociation", spec)
	s.WaitReady(association)
	s.Delete(association)
	s.WaitGone(association)
	association = apply(s, "PodIdentityAssociation", spec)
	s.WaitReady(association)
	s.WantIdle()
	s.WaitReady(association)
	s.WantCalls(post("pod-identity-associations", ""), 2)
}
