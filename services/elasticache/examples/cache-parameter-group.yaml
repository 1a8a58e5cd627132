apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheParameterGroup
metadata:
  name: evicting
spec:
  cacheParameterGroupName: evicting
  cacheParameterGroupFamily: valkey8
  description: Evicts any key when memory is full
  parameterNameValues:
    - {parameterName: maxmemory-policy, parameterValue: allkeys-lru}
