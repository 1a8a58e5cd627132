PullThroughCacheRule:
  plural: pullthroughcacherules
  immutable:
    - spec.ecrRepositoryPrefix
    - spec.registryID
    - spec.upstreamRegistry
    - spec.upstreamRegistryURL
    - spec.upstreamRepositoryPrefix
  fields:
    spec.credentialARN: string
    spec.credentialRef: ref
    spec.customRoleARN: string
    spec.customRoleRef: ref
    spec.ecrRepositoryPrefix: string
    spec.registryID: string
    spec.upstreamRegistry: string
    spec.upstreamRegistryURL: string
    spec.upstreamRepositoryPrefix: string
    status.createdAt: string
Repository:
  plural: repositories
  fields:
    spec.encryptionConfiguration.encryptionType: string
    spec.encryptionConfiguration.kmsKey: string
    spec.encryptionConfiguration.kmsKeyRef: ref
    spec.imageScanningConfiguration.scanOnPush: boolean
    spec.imageTagMutability: string
    spec.imageTagMutabilityExclusionFilters[].filter: string
    spec.imageTagMutabilityExclusionFilters[].filterType: string
    spec.lifecyclePolicy: string
    spec.name: string
    spec.policy: string
    spec.registryID: string
    spec.tags[].key: string
    spec.tags[].value: string
    status.createdAt: string
    status.repositoryURI: string
RepositoryCreationTemplate:
  plural: repositorycreationtemplates
  immutable:
    - spec.prefix
  fields:
    spec.appliedFor[]: string
    spec.customRoleARN: string
    spec.customRoleRef: ref
    spec.description: string
    spec.encryptionConfiguration.encryptionType: string
    spec.encryptionConfiguration.kmsKey: string
    spec.encryptionConfiguration.kmsKeyRef: ref
    spec.imageTagMutability: string
    spec.imageTagMutabilityExclusionFilters[].filter: string
    spec.imageTagMutabilityExclusionFilters[].filterType: string
    spec.lifecyclePolicy: string
    spec.prefix: string
    spec.repositoryPolicy: string
    spec.resourceTags[].key: string
    spec.resourceTags[].value: string
    status.createdAt: string
    status.updatedAt: string
