apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: shop-control-plane
spec:
  name: shop-control-plane
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "eks.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  policies:
    - arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: shop
spec:
  name: shop
  version: "1.33"
  roleRef: {from: {name: shop-control-plane}}
  resourcesVPCConfig:
    subnetIDs: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
    endpointPrivateAccess: true
    endpointPublicAccess: false
  accessConfig: {authenticationMode: API, bootstrapClusterCreatorAdminPermissions: true}
  logging:
    clusterLogging:
      - {enabled: true, types: [audit]}
  tags:
    team: platform
