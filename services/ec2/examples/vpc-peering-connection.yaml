apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: data
spec:
  cidrBlocks: [10.1.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCPeeringConnection
metadata:
  name: main-to-data
spec:
  vpcRef:
    from:
      name: main
  peerVPCRef:
    from:
      name: data
  acceptRequest: true
  tags:
    Name: main-to-data
