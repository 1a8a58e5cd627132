apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: orders
spec:
  dbInstanceIdentifier: orders
  engine: postgres
  engineVersion: "16"
  dbInstanceClass: db.t4g.micro
  allocatedStorage: 20
  storageEncrypted: true
  backupRetentionPeriod: 7
  masterUsername: app
  manageMasterUserPassword: true
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBSnapshot
metadata:
  name: before-upgrade
spec:
  dbSnapshotIdentifier: before-upgrade
  dbInstanceIdentifierRef: {from: {name: orders}}
