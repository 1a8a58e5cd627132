apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBSubnetGroup
metadata:
  name: catalog
spec:
  name: catalog
  description: Private subnets
  # Or subnetRefs, which name Subnet objects.
  subnetIDs: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
