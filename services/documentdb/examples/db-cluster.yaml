apiVersion: v1
kind: Secret
metadata:
  name: catalog-password
stringData:
  password: change-me-first
---
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBCluster
metadata:
  name: catalog
spec:
  dbClusterIdentifier: catalog
  engine: docdb
  engineVersion: 5.0.0
  storageEncrypted: true
  backupRetentionPeriod: 7
  masterUsername: app
  masterUserPassword: {name: catalog-password, key: password}
