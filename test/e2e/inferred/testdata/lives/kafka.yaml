moto: kafka
# moto leaves a cluster in its first state.
amend: {CREATING: ACTIVE}
kinds:
  Cluster:
    spec:
      name: orders
      kafkaVersion: 3.6.0
      numberOfBrokerNodes: 2
      brokerNodeGroupInfo: {instanceType: kafka.m5.large, clientSubnets: [subnet-1, subnet-2]}
      tags: {team: first}
    edit: {tags: {team: second}}
    missing: NotFoundException
    correction: listShowsTags
lacks:
  Assessment: CreateAssessment
  Channel: CreateChannel
  ClusterPolicy: PutClusterPolicy
  Configuration: CreateConfiguration
  Replicator: CreateReplicator
  Topic: CreateTopic
  VPCConnection: CreateVpcConnection
