apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: pooled
spec:
  dbInstanceIdentifier: pooled
  engine: postgres
  dbInstanceClass: db.t4g.micro
  allocatedStorage: 20
  masterUsername: app
  manageMasterUserPassword: true
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBProxy
metadata:
  name: pool
spec:
  name: pool
  engineFamily: POSTGRESQL
  roleARN: arn:aws:iam::111122223333:role/pool
  vpcSubnetIDs: [subnet-0123456789abcdef0, subnet-0123456789abcdef1]
  requireTLS: true
  idleClientTimeout: 900
  auth:
    - authScheme: SECRETS
      # The secret in which RDS keeps the instance's password. For one of your own, use secretRef or secretARN.
      dbInstanceRef: {from: {name: pooled}}
  dbInstanceRefs:
    - from: {name: pooled}
  connectionPoolConfig:
    maxConnectionsPercent: 80
