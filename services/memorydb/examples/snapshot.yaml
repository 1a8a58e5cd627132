apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: orders
spec:
  name: orders
  nodeType: db.t4g.small
  aclName: open-access
---
apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: Snapshot
metadata:
  name: before-migration
spec:
  name: before-migration
  clusterRef: {from: {name: orders}}
