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
kind: TransitGateway
metadata:
  name: hub
spec:
  description: Joins the VPCs
  options:
    amazonSideASN: 64512
    dnsSupport: enable
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: TransitGatewayVPCAttachment
metadata:
  name: main
spec:
  transitGatewayRef:
    from:
      name: hub
  vpcRef:
    from:
      name: main
  subnetRefs:
    - from:
        name: private
  tags:
    Name: main
