apiVersion: kafka.services.k8s.aws/v1alpha1
kind: ServerlessCluster
metadata:
  name: clicks
spec:
  name: clicks
  serverless:
    clientAuthentication: {sasl: {iam: {enabled: true}}}
    vpcConfigs:
      - subnetIDs: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
        securityGroupIDs: [sg-0a1b2c3d4e5f60001]
  tags:
    team: orders
