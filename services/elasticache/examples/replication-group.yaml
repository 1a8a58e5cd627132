apiVersion: v1
kind: Secret
metadata:
  name: sessions-auth
stringData:
  token: replace-with-a-long-random-token
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ReplicationGroup
metadata:
  name: sessions
spec:
  replicationGroupID: sessions
  description: Sessions of the web shop
  engine: valkey
  engineVersion: "8.0"
  cacheNodeType: cache.t4g.small
  cacheSubnetGroupName: default
  replicasPerNodeGroup: 1
  automaticFailoverEnabled: true
  atRestEncryptionEnabled: true
  transitEncryptionEnabled: true
  authToken: {name: sessions-auth, key: token}
  snapshotRetentionLimit: 7
