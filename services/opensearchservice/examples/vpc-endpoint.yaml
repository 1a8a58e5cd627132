apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: Domain
metadata:
  name: logs
spec:
  name: logs
  clusterConfig: {instanceType: t3.small.search}
  ebsOptions: {ebsEnabled: true, volumeType: gp3, volumeSize: 10}
  vpcOptions:
    subnetIDs: [subnet-0a1b2c3d4e5f60001]
---
apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: VPCEndpoint
metadata:
  name: logs-from-shop
spec:
  domainRef: {from: {name: logs}}
  vpcOptions:
    subnetIDs: [subnet-0a1b2c3d4e5f60002]
    securityGroupIDs: [sg-0a1b2c3d4e5f60002]
