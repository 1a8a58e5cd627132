package eks_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestClusterWaitsForItsRole(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	noRole := s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateCluster"}, Effect: awsproxy.Fail(awsproxy.Error{
		Code: "InvalidParameterException",
		Message: "Role with arn: arn:aws:iam::111122223333:role/control, could not be assumed because it does not exist " +
			"or the trusted entity is not correct",
	})})
	cluster := apply(s, "Cluster", clusterSpec)
	s.WaitNotReady(cluster, "Waiting", "role/control, could not be assumed")
	noRole.Remove()
	s.WaitReady(cluster)
}

func TestOtherKindsWaitForTheirRoles(t *testing.T) {
	t.Parallel()
	s, _ := withEntries(t)
	const late = `"arn:aws:iam::111122223333:role/late"`
	for i, c := range []struct{ kind, path, spec, message string }{
		{"AccessEntry", "access-entries", "principalARN: " + late, "The specified principalArn is invalid: invalid principal."},
		{"FargateProfile", "fargate-profiles", "name: jobs, selectors: [{namespace: jobs}], podExecutionRoleARN: " + late, "Misconfigured PodExecutionRole Trust Policy"},
		{"PodIdentityAssociation", "pod-identity-associations", "namespace: a, serviceAccount: b, roleARN: " + late, "Role provided in the request does not exist."},
		// Reported in hashicorp/terraform-provider-aws#41483, of a role that does not trust pods yet.
		{"PodIdentityAssociation", "pod-identity-associations", "namespace: a, serviceAccount: c, roleARN: " + late,
			"Trust policy of the role provided is invalid."},
		{"Capability", "capabilities", "name: kro, type: KRO, deletePropagationPolicy: RETAIN, roleARN: " + late,
			"The trust policy for the provided role is invalid."},
	} {
		refusal := s.AWS.Add(awsproxy.Rule{Match: post(c.path, ""), Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterException", Message: c.message})})
		o := s.Make(c.kind, fmt.Sprint("part-", i), "clusterName: shop, "+c.spec)
		s.WaitNotReady(o, "Waiting", "waiting for the role", c.message)
		refusal.Remove()
		s.WaitReady(o)
	}
	s.AWS.Add(awsproxy.Rule{Match: post("node-groups", ""), Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterException", Message: "no such subnet"})})
	s.WaitTerminal(apply(s, "Nodegroup", groupSpec), "AWSError", "no such subnet")
}

func TestManyChangesGoOneAtATime(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	for _, edit := range []string{
		`version: "1.34", logging: {clusterLogging: [{enabled: true, types: [api]}]}`,
		`resourcesVPCConfig: {subnetIDs: [subnet-a, subnet-c], endpointPrivateAccess: true, controlPlaneEgressMode: CUSTOMER_ROUTED}`,
		`accessConfig: {authenticationMode: API}, computeConfig: {enabled: true, nodePools: [system]},
		  storageConfig: {blockStorage: {enabled: true}}, kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}`,
		`zonalShiftConfig: {enabled: true}, encryptionConfig: [{resources: [secrets], provider: {keyARN: "arn:aws:kms:us-east-1:111122223333:key/1"}}]`,
	} {
		s.Patch(cluster, "{spec: {"+edit+"}}")
		s.WaitReady(cluster)
	}
	s.WantCalls(post("updates", ""), 3)
	s.WantCalls(post("update-config", "authenticationMode"), 2)
	s.WantCalls(post("update-config", "resourcesVpcConfig"), 3)

	s.Patch(cluster, "spec: {logging: null, computeConfig: null, storageConfig: null, kubernetesNetworkConfig: null}")
	s.WaitReady(cluster)
	s.WantCalls(post("update-config", `{"enabled":false,"types":["api"]}`), 1)
	s.WantCalls(post("update-config", `"computeConfig":{"enabled":false}`), 1)

	s.Patch(cluster, `spec: {version: "1.33"}`)
	s.WaitTerminal(cluster, "InvalidSpec", "never lowered", "1.34")
	s.WantCalls(post("updates", ""), 3)
	wantNoRefusal(s)
}

func TestUpdateIsFollowedToItsFailureAcrossRestarts(t *testing.T) {
	t.Parallel()
	s, cluster := withCluster(t)
	setOutcome(s, "shop", "InProgress")
	s.Patch(cluster, `spec: {version: "1.32"}`)
	s.WaitNotReady(cluster, "Updating", "the update of version (update-1)")
	s.Patch(cluster, "spec: {deletionProtection: true}")
	s.WaitNotReady(cluster, "Updating", "update-1")

	setOutcome(s, "shop", "Failed")
	s.Restart()
	// The edit came after the first attempt, and so earns a second.
	s.WaitTerminal(cluster, "Failed", "version (update-3)", "deletionProtection (update-2)", "the test asked for a failure")
	setOutcome(s, "shop", "Successful")
	s.Restart()
	s.WantIdle()
	s.WantCalls(post("updates", ""), 2)

	s.Annotate(cluster, "eks.services.k8s.aws/force-upgrade", "true")
	s.WaitReady(cluster)
	s.WantCalls(post("updates", `"force":true`), 1)
	wantNoRefusal(s)
}

func TestRemovedProtectionsAreKept(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	closed := strings.Replace(clusterSpec, "subnetIDs:", "publicAccessCIDRs: [192.0.2.0/24], subnetIDs:", 1)
	cluster := apply(s, "Cluster", closed+", deletionProtection: true")
	s.WaitReady(cluster)

	s.Patch(cluster, "spec: {deletionProtection: null, resourcesVPCConfig: {publicAccessCIDRs: null}}")
	s.WaitReady(cluster)
	s.WaitAdvisory(cluster, "publicAccessCIDRs", "deletionProtection")
	s.WantCalls(post("update-config", ""), 0)

	s.Patch(cluster, "spec: {resourcesVPCConfig: {publicAccessCIDRs: [0.0.0.0/0]}}")
	s.WaitReady(cluster)
	s.WantCalls(post("update-config", "0.0.0.0/0"), 1)
}

func TestProtectionCanBeLiftedWhileDeleting(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	cluster := apply(s, "Cluster", clusterSpec+", deletionProtection: true, clientRequestToken: my-own-token")
	s.WaitReady(cluster)
	s.WantCalls(awsproxy.Match{Operation: "POST /clusters", Contains: "my-own-token"}, 1)
	s.Annotate(cluster, "services.k8s.aws/force-delete", "true")
	s.Delete(cluster)
	s.WaitNotReady(cluster, "DeletionBlocked", "deletion protection")
	s.Patch(cluster, "spec: {deletionProtection: false}")
	s.WaitGone(cluster)
	s.WantCalls(post("update-config", ""), 1)
}

func TestFailedAssociationOfAProviderIsNotRepeated(t *testing.T) {
	t.Parallel()
	s, _ := withCluster(t)
	setOutcome(s, "staff", "Failed")
	provider := apply(s, "IdentityProviderConfig", `clusterName: shop, tags: {try: first},
  oidc: {identityProviderConfigName: staff, issuerURL: "https://login.example.com", clientID: kubernetes}`)
	s.WaitTerminal(provider, "Failed", "the creation", "the test asked for a failure")
	s.WantIdle()
	setOutcome(s, "staff", "Successful")
	s.Patch(provider, "spec: {tags: null}")
	s.WaitReady(provider)
	s.WantCalls(post("identity-provider-configs/associate", ""), 2)
}
