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
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ServerlessCacheSnapshot
metadata:
  name: before-sale
spec:
  serverlessCacheSnapshotName: before-sale
  serverlessCacheRef: {from: {name: carts}}
