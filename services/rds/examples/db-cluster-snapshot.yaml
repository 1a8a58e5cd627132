apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata:
  name: shop
spec:
  dbClusterIdentifier: shop
  engine: aurora-postgresql
  engineVersion: "16.4"
  storageEncrypted: true
  backupRetentionPeriod: 7
  masterUsername: app
  manageMasterUserPassword: true
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBClusterSnapshot
metadata:
  name: before-upgrade
spec:
  dbClusterSnapshotIdentifier: before-upgrade
  dbClusterIdentifierRef: {from: {name: shop}}
