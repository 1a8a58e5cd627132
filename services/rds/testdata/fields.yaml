DBCluster:
  notSentAtCreate:
    spec.destinationRegion: &region The call goes to this region, so any other than the object's is refused.
    spec.dbInstanceParameterGroupName: &upgrade RDS takes it only with a major upgrade.
    spec.dbInstanceParameterGroupRef: *upgrade
  notSentOnEdit:
    spec.dbInstanceParameterGroupName: *upgrade
    spec.dbInstanceParameterGroupRef: *upgrade
DBInstance:
  notSentAtCreate:
    spec.destinationRegion: *region
DBClusterParameterGroup:
  notSentAtCreate: &describing
    spec.parameters[].allowedValues: &reported RDS reports this of a parameter, and it is no setting. ACK's type has it.
    spec.parameters[].applyType: *reported
    spec.parameters[].dataType: *reported
    spec.parameters[].description: *reported
    spec.parameters[].isModifiable: *reported
    spec.parameters[].minimumEngineVersion: *reported
    spec.parameters[].source: *reported
    spec.parameters[].supportedEngineModes: *reported
  notSentOnEdit:
    <<: *describing
    spec.parameters[].applyMethod: It says when a new value applies, so it is sent with the next one.
DBProxy:
  replies:
    DescribeDBClusters: {DBClusters: [{Status: available, DBClusterMembers: [{DBInstanceIdentifier: writer}]}]}
    DescribeDBInstances: {DBInstances: [{DBInstanceStatus: available}]}
