Secret:
  plural: secrets
  immutable:
    - spec.name
  fields:
    spec.description: string
    spec.forceOverwriteReplicaSecret: boolean
    spec.kmsKeyID: string
    spec.kmsKeyRef: ref
    spec.name: string
    spec.replicaRegions[].kmsKeyID: string
    spec.replicaRegions[].region: string
    spec.secretString: secretRef
    spec.tags[].key: string
    spec.tags[].value: string
    status.id: string
    status.replicationStatus[].kmsKeyID: string
    status.replicationStatus[].lastAccessedDate: string
    status.replicationStatus[].region: string
    status.replicationStatus[].status: string
    status.replicationStatus[].statusMessage: string
    status.versionID: string
