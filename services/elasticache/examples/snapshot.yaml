apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheCluster
metadata:
  name: scores
spec:
  cacheClusterID: scores
  engine: redis
  cacheNodeType: cache.t4g.micro
  numCacheNodes: 1
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: Snapshot
metadata:
  name: before-upgrade
spec:
  snapshotName: before-upgrade
  cacheClusterRef: {from: {name: scores}}
