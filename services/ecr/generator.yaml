kinds:
  Repository:
    doc: Repository is an Amazon ECR repository of container images.
    connection: {details: {name: spec.name, uri: status.repositoryURI}}
    identity: [spec.name, spec.registryID]
    rename: {RepositoryName: name}
    delete:
      input: {Force: forceDelete}
    immutable: [spec.encryptionConfiguration]
    fields:
      spec.imageScanningConfiguration.scanOnPush: {default: false}
      spec.imageTagMutability: {default: MUTABLE}
      spec.lifecyclePolicy: {from: PutLifecyclePolicy.LifecyclePolicyText, compare: json}
      spec.policy: {from: SetRepositoryPolicy.PolicyText, compare: policy}
    updates:
      - step: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters]
        write: PutImageTagMutability
        together: true
      - step: [spec.policy]
        read: GetRepositoryPolicy
        write: SetRepositoryPolicy
        delete: DeleteRepositoryPolicy
      - step: [spec.lifecyclePolicy]
        read: GetLifecyclePolicy
        write: PutLifecyclePolicy
        delete: DeleteLifecyclePolicy

  PullThroughCacheRule:
    doc: PullThroughCacheRule makes Amazon ECR cache the images of another registry.
    identity: [spec.ecrRepositoryPrefix, spec.registryID]
    immutable: [spec.upstreamRegistry, spec.upstreamRegistryURL, spec.upstreamRepositoryPrefix]
    fields:
      spec.credentialARN:
        reference: {kind: secretsmanager/Secret}
      spec.customRoleARN:
        reference: {kind: iam/Role}
      spec.upstreamRoleARN:
        reference: {kind: iam/Role}

  RepositoryCreationTemplate:
    doc: RepositoryCreationTemplate holds the settings of repositories that Amazon ECR creates on your behalf.
    fields:
      spec.customRoleARN:
        default: ""
        reference: {kind: iam/Role}
      spec.description: {default: ""}
      spec.encryptionConfiguration: {atomic: true, default: {encryptionType: AES256}}
      spec.imageTagMutability: {default: MUTABLE}
      spec.lifecyclePolicy: {compare: json, default: ""}
      spec.repositoryPolicy: {compare: policy, default: ""}
      spec.resourceTags: {default: []}
    updates:
      - step: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters]
        write: UpdateRepositoryCreationTemplate
        replaces: true
        together: true
        always: [spec.imageTagMutability]
      - step:
          - spec.appliedFor
          - spec.customRoleARN
          - spec.description
          - spec.encryptionConfiguration
          - spec.lifecyclePolicy
          - spec.repositoryPolicy
          - spec.resourceTags
        write: UpdateRepositoryCreationTemplate
        # An update that omits the mutability resets it to MUTABLE, and its filters go with it.
        always: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters]

shapes:
  EncryptionConfiguration:
    members:
      KmsKey:
        compare: key
        reference: {kind: kms/Key}
  EncryptionConfigurationForRepositoryCreationTemplate:
    members:
      KmsKey:
        reference: {kind: kms/Key}
