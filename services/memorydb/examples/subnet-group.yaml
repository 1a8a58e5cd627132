apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: SubnetGroup
metadata:
  name: orders
spec:
  name: orders
  description: Private subnets
  # Or subnetRefs, which name Subnet objects.
  subnetIDs: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
