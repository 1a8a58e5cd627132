AccessEntry:
  spec.type: The type in AssociateAccessPolicy is that of a policy's scope.
Addon: &token
  spec.clientRequestToken: It identifies the create. Each update has a token of its own.
Cluster:
  <<: *token
  spec.kubernetesNetworkConfig.ipFamily: &shared The create and the update share a shape, and EKS takes this only at creation.
  spec.kubernetesNetworkConfig.serviceIPv4CIDR: *shared
Nodegroup:
  <<: *token
  spec.launchTemplate.id: &template An update must name the template that the node group was created with.
  spec.launchTemplate.name: *template
PodIdentityAssociation: *token
