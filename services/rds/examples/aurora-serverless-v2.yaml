apiVersion: v1
kind: Secret
metadata:
  name: shop-password
stringData:
  password: change-me-first
---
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
  masterUserPassword: {name: shop-password, key: password}
  serverlessV2ScalingConfiguration: {minCapacity: 0.5, maxCapacity: 8}
  connection: {service: shop-db, configMap: shop-db}
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: shop-1
spec:
  dbInstanceIdentifier: shop-1
  dbClusterIdentifierRef: {from: {name: shop}}
  engine: aurora-postgresql
  dbInstanceClass: db.serverless
