apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: EgressOnlyInternetGateway
metadata:
  name: outbound
spec:
  vpcRef:
    from:
      name: main
  tags:
    Name: outbound
