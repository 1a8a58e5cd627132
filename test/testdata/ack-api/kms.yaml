Alias:
  plural: aliases
  fields:
    spec.name: string
    spec.targetKeyID: string
    spec.targetKeyRef: ref
Grant:
  plural: grants
  fields:
    spec.constraints.encryptionContextEquals{}: string
    spec.constraints.encryptionContextSubset{}: string
    spec.grantTokens[]: string
    spec.granteePrincipal: string
    spec.keyID: string
    spec.keyRef: ref
    spec.name: string
    spec.operations[]: string
    spec.retiringPrincipal: string
    status.grantID: string
    status.grantToken: string
Key:
  plural: keys
  immutable:
    - spec.customKeyStoreID
    - spec.description
    - spec.keySpec
    - spec.keyUsage
    - spec.multiRegion
    - spec.origin
  fields:
    spec.bypassPolicyLockoutSafetyCheck: boolean
    spec.customKeyStoreID: string
    spec.description: string
    spec.enableKeyRotation: boolean
    spec.keySpec: string
    spec.keyUsage: string
    spec.multiRegion: boolean
    spec.origin: string
    spec.policy: string
    spec.tags[].tagKey: string
    spec.tags[].tagValue: string
    status.awsAccountID: string
    status.cloudHsmClusterID: string
    status.creationDate: string
    status.deletionDate: string
    status.enabled: boolean
    status.encryptionAlgorithms[]: string
    status.expirationModel: string
    status.keyID: string
    status.keyManager: string
    status.keyState: string
    status.macAlgorithms[]: string
    status.multiRegionConfiguration.multiRegionKeyType: string
    status.multiRegionConfiguration.primaryKey.arn: string
    status.multiRegionConfiguration.primaryKey.region: string
    status.multiRegionConfiguration.replicaKeys[].arn: string
    status.multiRegionConfiguration.replicaKeys[].region: string
    status.pendingDeletionWindowInDays: integer
    status.signingAlgorithms[]: string
    status.validTo: string
