apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: private
spec:
  vpcRef: {from: {name: main}}
  cidrBlock: 10.0.1.0/24
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: VPCLink
metadata:
  name: backends
spec:
  name: backends
  subnetRefs:
    - from: {name: private}
  tags:
    team: shop
