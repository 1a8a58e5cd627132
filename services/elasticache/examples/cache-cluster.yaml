apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheCluster
metadata:
  name: pages
spec:
  cacheClusterID: pages
  engine: memcached
  cacheNodeType: cache.t4g.micro
  numCacheNodes: 2
  port: 11211
