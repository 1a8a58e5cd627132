apiVersion: v1
kind: Secret
metadata:
  name: orders-password
stringData:
  password: change-me-first
---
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
  masterUserPassword: {name: orders-password, key: password}
