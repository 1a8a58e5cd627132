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
