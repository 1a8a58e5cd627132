apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: InternetGateway
metadata:
  name: main
spec:
  vpcRef:
    from:
      name: main
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: public
spec:
  vpcRef:
    from:
      name: main
  availabilityZone: us-west-2a
  cidrBlock: 10.0.1.0/24
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ElasticIPAddress
metadata:
  name: outbound
spec:
  tags:
    Name: outbound
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: NATGateway
metadata:
  name: outbound
spec:
  subnetRef:
    from:
      name: public
  allocationRef:
    from:
      name: outbound
  tags:
    Name: outbound
