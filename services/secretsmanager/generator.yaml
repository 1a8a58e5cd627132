awaits:
  - what: the end of a forced deletion
    code: InvalidRequestException
    messages: [already scheduled for deletion, because it was deleted]
  - what: the KMS key
    code: InvalidParameterException
    messages: [invalid KMS key]
  - what: the rotation function, and its permission for Secrets Manager
    code: AccessDeniedException
    messages: [cannot invoke the specified Lambda function]
  - what: the end of a rotation
    code: InvalidRequestException
    messages: [previous rotation isn't complete]

kinds:
  Secret:
    doc: Secret is a secret in AWS Secrets Manager, whose value comes from a Kubernetes Secret.
    inventory: {list: {constants: {IncludePlannedDeletion: true}, after: judgeSecret}}
    # The delete always leaves AWS's recovery window of 30 days.
    data: recoverable
    protects: [spec.kmsKeyID, spec.replicaRegions, spec.resourcePolicy, spec.rotationEnabled]
    connection: {details: {name: spec.name}}
    # The ARN ends in six random characters.
    incarnation: status.id
    rename: {AddReplicaRegions: replicaRegions}
    omit:
      # status.state tells of a scheduled deletion.
      - DeletedDate
      # Its current entry is status.versionID.
      - VersionIdsToStages
      # These belong to secrets that a partner rotates, which needs settings that this kind lacks.
      - Type
      - ExternalSecretRotationMetadata
      - ExternalSecretRotationRoleArn
      # Replicas in other accounts need operations on both sides, and cannot hold a value of their own.
      - CrossAccountPrimaryARN
      - CrossAccountPrimary
      - CrossAccountReplicas
    coarse: [status.lastAccessedDate]
    create:
      output: {status.id: ARN}
    read:
      output: {status.id: ARN, spec.replicaRegions: ReplicationStatus, spec.rotationEnabled: RotationEnabled}
      after: readStateAndVersion
      covers: [status.state, status.stateMessage, status.versionID]
    delete: {operation: DeleteSecret, hook: dropFailedReplicas}
    lifecycle:
      state: status.state
      cause: status.stateMessage
      ready: [Active]
      failed: [PendingDeletion]
      scheduled: [PendingDeletion]
      restore: RestoreSecret
    busy:
      - {what: the replica, state: "status.replicationStatus[].status", name: region, states: [InProgress]}
    fields:
      spec.blockPublicPolicy:
        doc: Whether AWS is to refuse a resourcePolicy that lets anyone in. It is true unless set.
        writeOnly: true
        default: true
      spec.description: {default: ""}
      spec.forceOverwriteReplicaSecret: {writeOnly: true, default: false}
      spec.kmsKeyID:
        default: ""
        equal: sameKey
        reference: {kind: kms/Key}
      spec.replicaRegions[].kmsKeyID: {equal: sameKey}
      spec.resourcePolicy: {from: PutResourcePolicy.ResourcePolicy, compare: policy, doc: "The secret's resource policy, in JSON."}
      spec.rotationEnabled:
        type: boolean
        doc: Whether the secret is rotated on schedule. rotationLambdaARN or rotationRules switches it on.
        default: false
      spec.rotationLambdaARN:
        enabledBy: rotationEnabled
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: rotationLambdaAliasRef}]}
      spec.rotationRules:
        doc: When the secret is rotated. Setting it starts no rotation at once.
        enabledBy: rotationEnabled
        atomic: true # AWS reports days beside an expression, and refuses to be sent both.
      spec.secretBinary: {doc: Names the key of a Secret whose bytes become the current version. Set this or secretString.}
      spec.secretString: {doc: Names the key of a Secret whose text becomes the current version. Set this or secretBinary.}
      status.id: {from: DescribeSecret.ARN}
      status.rotationEnabled: {from: DescribeSecret.RotationEnabled}
      status.rotationLambdaARN: {from: DescribeSecret.RotationLambdaARN}
      status.rotationRules: {from: DescribeSecret.RotationRules}
      status.state: {type: string, doc: "Active, or PendingDeletion during the recovery window."}
      status.stateMessage: {type: string, doc: What to do about a secret that is scheduled for deletion or whose replica has failed.}
    updates:
      - {step: [spec.description, spec.kmsKeyID], separable: true}
      - step: [spec.secretBinary, spec.secretString]
        write: PutSecretValue
      - step: [spec.resourcePolicy, spec.blockPublicPolicy]
        noun: ResourcePolicy
        always: [spec.resourcePolicy]
        write: {operation: PutResourcePolicy, hook: blockPublicPolicy}
      # Secrets Manager has the function test the value.
      - step: [spec.rotationEnabled, spec.rotationLambdaARN, spec.rotationRules]
        needs: [spec.secretString]
        always: [spec.rotationEnabled, spec.rotationLambdaARN, spec.rotationRules]
        write: {operation: RotateSecret, constants: {RotateImmediately: false}, hook: switchRotation, covers: [spec.rotationEnabled]}
      - step: [spec.forceOverwriteReplicaSecret]
        write: {hook: keepForNextReplica, covers: [spec.forceOverwriteReplicaSecret]}
      - collection: spec.replicaRegions
        key: [region]
        add: {operation: ReplicateSecretToRegions, input: {ForceOverwriteReplicaSecret: desired.forceOverwriteReplicaSecret}}
        remove: {operation: RemoveRegionsFromReplication, input: {RemoveReplicaRegions: item.region}}
        # AWS refuses to delete a secret that has replicas.
        drain: all

shapes:
  ReplicaRegionType:
    members:
      KmsKeyId: {reference: {kind: kms/Key}}
