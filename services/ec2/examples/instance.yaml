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
  vpcRef:
    from:
      name: main
  availabilityZone: us-west-2a
  cidrBlock: 10.0.1.0/24
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Instance
metadata:
  name: web
spec:
  imageID: ami-12c6146b # Use an image of your region.
  instanceType: t3.micro
  subnetRef:
    from:
      name: private
  metadataOptions:
    instanceMetadataTags: enabled
  tags:
    Name: web
