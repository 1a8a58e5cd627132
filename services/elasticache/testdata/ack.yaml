updatable:
  CacheCluster spec.cacheParameterGroupName: ModifyCacheCluster takes it
