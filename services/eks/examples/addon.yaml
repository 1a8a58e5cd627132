apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: shop
spec:
  name: shop
  version: "1.33"
  roleARN: arn:aws:iam::111122223333:role/shop-control-plane
  resourcesVPCConfig:
    subnetIDs: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
  accessConfig: {authenticationMode: API}
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Addon
metadata:
  name: vpc-cni
spec:
  clusterRef: {from: {name: shop}}
  name: vpc-cni
  addonVersion: v1.19.5-eksbuild.1
  resolveConflicts: OVERWRITE
  configurationValues: |
    enableNetworkPolicy: "true"
  podIdentityAssociations:
    - {serviceAccount: aws-node, roleARN: "arn:aws:iam::111122223333:role/shop-cni"}
