apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Configuration
metadata:
  name: orders
spec:
  name: orders
  # In base64: num.partitions=6
  serverProperties: bnVtLnBhcnRpdGlvbnM9Ngo=
---
apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: orders
spec:
  name: orders
  kafkaVersion: 3.9.x
  numberOfBrokerNodes: 2
  brokerNodeGroupInfo:
    instanceType: kafka.m7g.large
    clientSubnets: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
    securityGroups: [sg-0a1b2c3d4e5f60001]
    storageInfo: {ebsStorageInfo: {volumeSize: 100}}
  configurationInfo:
    configurationRef: {from: {name: orders}}
    revision: 1
  clientAuthentication: {sasl: {iam: {enabled: true}}}
  tags:
    team: orders
