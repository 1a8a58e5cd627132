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
kind: IdentityProviderConfig
metadata:
  name: staff
spec:
  clusterRef: {from: {name: shop}}
  oidc:
    identityProviderConfigName: staff
    issuerURL: https://login.example.com
    clientID: kubernetes
    groupsClaim: groups
  tags:
    team: platform
