Secret:
  notSentOnEdit:
    spec.forceOverwriteReplicaSecret: AWS does not store it, so it is sent with the next new replica.
  setups:
    - fields: [spec.blockPublicPolicy]
      spec: {resourcePolicy: '{"Statement": []}'}
    - fields: [spec.rotationEnabled, spec.rotationLambdaARN, spec.rotationLambdaAliasRef, spec.rotationLambdaRef, spec.rotationRules.duration]
      spec: {rotationRules: {automaticallyAfterDays: 7}}
