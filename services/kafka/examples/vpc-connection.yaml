apiVersion: kafka.services.k8s.aws/v1alpha1
kind: VPCConnection
metadata:
  name: payments
spec:
  targetClusterARN: arn:aws:kafka:us-west-2:111122223333:cluster/payments/0a1b2c3d-0000-4000-8000-000000000001-2
  authentication: SASL_IAM
  vpcID: vpc-0a1b2c3d4e5f60001
  clientSubnets: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
  securityGroups: [sg-0a1b2c3d4e5f60001]
  tags:
    team: orders
