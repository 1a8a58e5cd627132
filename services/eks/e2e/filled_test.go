package eks_test

import "testing"

// Each spec holds what EKS reports, as ACK writes that back. It must create its resource, and then adopt it with no change.
func TestSpecsAsACKFillsThem(t *testing.T) {
	t.Parallel()
	const nodes = groupSpec + `capacityType: ON_DEMAND, labels: {}, taints: [], updateConfig: {maxUnavailable: 1},
  scalingConfig: {minSize: 0, desiredSize: 0, maxSize: 2}, version: "1.31", `
	for name, c := range map[string]struct{ kind, spec string }{
		"private cluster": {"Cluster", `name: other, version: "1.31", roleARN: ` + role + `, deletionProtection: false,
  accessConfig: {authenticationMode: CONFIG_MAP, bootstrapClusterCreatorAdminPermissions: true}, encryptionConfig: [],
  kubernetesNetworkConfig: {ipFamily: ipv4, serviceIPv4CIDR: 10.100.0.0/16, elasticLoadBalancing: {enabled: false}},
  computeConfig: {enabled: false, nodePools: []}, storageConfig: {blockStorage: {enabled: false}},
  logging: {clusterLogging: [{enabled: false, types: [api, audit, authenticator, controllerManager, scheduler]}]},
  upgradePolicy: {supportType: EXTENDED}, controlPlaneScalingConfig: {tier: standard}, zonalShiftConfig: {},
  resourcesVPCConfig: {subnetIDs: [subnet-a, subnet-b], securityGroupIDs: [], endpointPublicAccess: false,
    endpointPrivateAccess: true, publicAccessCIDRs: [0.0.0.0/0]}`},
		"nodes": {"Nodegroup", nodes + `amiType: AL2023_x86_64_STANDARD, diskSize: 20, instanceTypes: [t3.medium],
  releaseVersion: 1.31.0-20260101`},
		"nodes from a template": {"Nodegroup", nodes + `diskSize: 0, remoteAccess: {}, instanceTypes: [],
  launchTemplate: {id: lt-disks, name: disks, version: "1"}`},
		"nodes with an image": {"Nodegroup", nodes + `amiType: CUSTOM, launchTemplate: {id: lt-custom, name: custom, version: "1"}`},
		"profile": {"FargateProfile", `clusterName: shop, name: jobs, podExecutionRoleARN: ` + role + `,
  selectors: [{namespace: jobs, labels: {}}, {namespace: web}], subnets: [subnet-a, subnet-b]`},
		"add-on": {"Addon", `clusterName: shop, name: coredns, addonVersion: v1.0.0-eksbuild.1, configurationValues: "",
  serviceAccountRoleARN: "", podIdentityAssociations: []`},
		"entry": {"AccessEntry", `clusterName: shop, principalARN: ` + role + `, type: STANDARD, kubernetesGroups: [],
  accessPolicies: [{policyARN: "` + accessPolicy + `AmazonEKSViewPolicy", accessScope: {type: cluster, namespaces: []}}],
  username: "arn:aws:sts::111122223333:assumed-role/app/{{SessionName}}"`},
		"entry of nodes": {"AccessEntry", `clusterName: shop, principalARN: ` + role + `, type: EC2_LINUX,
  kubernetesGroups: ["system:nodes"], username: "system:node:{{EC2PrivateDNSName}}"`},
		"association": {"PodIdentityAssociation", `clusterName: shop, namespace: web, serviceAccount: app, roleARN: ` + role + `,
  disableSessionTags: false, targetRoleARN: "", policy: ""`},
		"provider": {"IdentityProviderConfig", `clusterName: shop,
  oidc: {identityProviderConfigName: staff, issuerURL: "https://login.example.com", clientID: kubernetes, requiredClaims: {}}`},
		"capability": {"Capability", `clusterName: shop, name: kro, type: KRO, deletePropagationPolicy: RETAIN,
  configuration: {}, roleARN: ` + role},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, _ := withEntries(t)
			s.CreateThenAdopt("eks", c.kind, c.spec, "TagResource")
			wantSettled(s)
		})
	}
}
