apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ServerlessCache
metadata:
  name: carts
spec:
  serverlessCacheName: carts
  engine: valkey
  description: Shopping carts
  cacheUsageLimits:
    dataStorage: {maximum: 10, unit: GB}
