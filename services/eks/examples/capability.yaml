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
kind: Capability
metadata:
  name: argocd
spec:
  clusterRef: {from: {name: shop}}
  name: argocd
  type: ARGOCD
  roleARN: arn:aws:iam::111122223333:role/shop-argocd
  deletePropagationPolicy: RETAIN
  configuration:
    argoCD:
      awsIDC: {idcInstanceARN: "arn:aws:sso:::instance/ssoins-1234567890abcdef"}
      rbacRoleMappings:
        - role: ADMIN
          identities: [{type: SSO_GROUP, id: platform}]
