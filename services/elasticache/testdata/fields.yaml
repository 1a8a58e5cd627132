ReplicationGroup:
  setups:
    - fields:
        - spec.nodeGroupConfiguration[].primaryOutpostARN
        - spec.nodeGroupConfiguration[].replicaCount
        - spec.nodeGroupConfiguration[].replicaOutpostARNs
        - spec.nodeGroupConfiguration[].slots
        - spec.replicasPerNodeGroup
      status: {nodeGroups: [{nodeGroupID: "0001", slots: 0-16383, nodeGroupMembers: [{}]}]}
  refusedOnEdit:
    spec.nodeGroupConfiguration[].primaryOutpostARN: &placed ElastiCache cannot move a node. Outposts are sent with a change in the number of replicas.
    spec.nodeGroupConfiguration[].replicaOutpostARNs: *placed
    spec.nodeGroupConfiguration[].slots: ElastiCache shares out the slots itself once the group exists.
