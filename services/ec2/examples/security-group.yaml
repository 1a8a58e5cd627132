apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: web
spec:
  name: web
  description: Web servers
  vpcRef:
    from:
      name: main
  ingressRules:
    - ipProtocol: tcp
      fromPort: 443
      toPort: 443
      ipRanges:
        - cidrIP: 10.0.0.0/16
          description: HTTPS from the VPC
  # Without egressRules, nothing may leave.
  egressRules:
    - ipProtocol: "-1"
      ipRanges:
        - cidrIP: 10.0.0.0/16
