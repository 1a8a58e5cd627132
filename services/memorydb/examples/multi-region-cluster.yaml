apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: MultiRegionCluster
metadata:
  name: orders
spec:
  multiRegionClusterNameSuffix: orders
  engine: valkey
  nodeType: db.r7g.xlarge
  numShards: 1
