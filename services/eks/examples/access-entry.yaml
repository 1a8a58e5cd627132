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
kind: AccessEntry
metadata:
  name: developers
spec:
  clusterRef: {from: {name: shop}}
  principalARN: arn:aws:iam::111122223333:role/developers
  kubernetesGroups: [developers]
  accessPolicies:
    - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy
      accessScope: {type: namespace, namespaces: [web]}
