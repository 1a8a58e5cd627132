apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: DHCPOptions
metadata:
  name: internal
spec:
  dhcpConfigurations:
    - key: domain-name
      values: [internal.example.com]
    - key: domain-name-servers
      values: [10.0.0.2, 10.0.0.3]
  vpcRefs:
    - from:
        name: main
  tags:
    Name: internal
