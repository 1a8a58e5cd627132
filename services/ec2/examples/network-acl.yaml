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
kind: NetworkACL
metadata:
  name: private
spec:
  vpcRef:
    from:
      name: main
  associations:
    - subnetRef:
        from:
          name: private
  entries:
    - ruleNumber: 100
      ruleAction: allow
      protocol: tcp
      portRange: {from: 443, to: 443}
      cidrBlock: 10.0.0.0/16
    - ruleNumber: 100
      egress: true
      ruleAction: allow
      protocol: "-1"
      cidrBlock: 10.0.0.0/16
