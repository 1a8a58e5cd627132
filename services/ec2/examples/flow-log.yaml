apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: flow-logs
spec:
  name: example-flow-logs
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: FlowLog
metadata:
  name: rejected
spec:
  resourceType: VPC
  vpcRef:
    from:
      name: main
  trafficType: REJECT
  logDestinationType: s3
  bucketRef:
    from:
      name: flow-logs
  tags:
    Name: rejected
