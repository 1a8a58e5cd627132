apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: private
spec:
  vpcRef:
    from:
      name: main
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpoint
metadata:
  name: s3
spec:
  vpcRef:
    from:
      name: main
  vpcEndpointType: Gateway
  serviceName: com.amazonaws.us-west-2.s3
  routeTableRefs:
    - from:
        name: private
