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
      secretARN: arn:aws:secretsmanager:us-west-2:111122223333:secret:orders-AbCdEf
