awaits:
  - {what: the secret, code: SecretNotFoundException, messages: [not found]}
  # ECR also says this of a principal that IAM has yet to spread.
  - {what: a principal in the policy, code: InvalidParameterException, messages: [Invalid repository policy provided]}

partial: [Update*]

kinds:
  Repository:
    doc: Repository is an Amazon ECR repository of container images.
    inventory: {usual: {spec.encryptionConfiguration.encryptionType: [AES256], spec.registryID: ["${account}"]}}
    data: untilEmptied
    protects: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters, spec.policy]
    connection: {details: {name: spec.name, uri: status.repositoryURI}}
    rename: {RepositoryName: name}
    annotations: {force-delete: boolean}
    delete: {input: {Force: forceDelete}, before: forceIfAnnotated}
    normalize: normalize
    immutable: [spec.encryptionConfiguration]
    fields:
      spec.imageScanningConfiguration.scanOnPush: {default: false}
      spec.imageTagMutability: {default: MUTABLE}
      spec.lifecyclePolicy: {from: PutLifecyclePolicy.LifecyclePolicyText, compare: json}
      spec.policy: {from: SetRepositoryPolicy.PolicyText, compare: policy}
    updates:
      - step: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters]
        write: {operation: PutImageTagMutability, before: dropUnusedFilters}
        together: true
      - step: [spec.policy]
        noun: RepositoryPolicy
      - step: [spec.lifecyclePolicy]
        noun: LifecyclePolicy

  PullThroughCacheRule:
    doc: PullThroughCacheRule makes Amazon ECR cache the images of another registry.
    inventory: {usual: {spec.registryID: ["${account}"]}}
    data: none
    protects: []
    fields:
      spec.credentialARN: {reference: {kind: secretsmanager/Secret}}
      spec.*RoleARN: {reference: {kind: iam/Role}}
      spec.upstreamRepositoryPrefix: {default: ROOT}
    normalize: normalize
    updates:
      # The upstream role needs the other, and a call with neither goes back to the service-linked role.
      - step: [spec.credentialARN, spec.customRoleARN, spec.upstreamRoleARN]
        always: [spec.credentialARN, spec.customRoleARN, spec.upstreamRoleARN]

  RepositoryCreationTemplate:
    doc: RepositoryCreationTemplate holds the settings of repositories that Amazon ECR creates on your behalf.
    create: {beside: []}
    data: none
    protects: [spec.encryptionConfiguration, spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters,
      spec.repositoryPolicy]
    defaultEmpty: [spec.description, spec.resourceTags]
    normalize: normalize
    fields:
      spec.customRoleARN:
        default: ""
        reference: {kind: iam/Role}
      spec.encryptionConfiguration: {atomic: true, default: {encryptionType: AES256}}
      spec.imageTagMutability: {default: MUTABLE}
      spec.lifecyclePolicy: {compare: json, default: ""}
      spec.repositoryPolicy: {compare: policy, default: ""}
    updates:
      - step: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters]
        write: {operation: UpdateRepositoryCreationTemplate, before: dropUnusedFilters}
        replaces: true
        together: true
        always: [spec.imageTagMutability]
      - rest: true
        write: {operation: UpdateRepositoryCreationTemplate, before: dropUnusedFilters}
        # An update that omits the mutability resets it to MUTABLE, and its filters go with it.
        always: [spec.imageTagMutability, spec.imageTagMutabilityExclusionFilters]
        # ECR needs the role for a key or tags, and must make no repository without its key or its policy.
        inseparable:
          - [spec.appliedFor, spec.customRoleARN, spec.encryptionConfiguration, spec.repositoryPolicy, spec.resourceTags]

shapes:
  EncryptionConfiguration:
    members:
      KmsKey:
        compare: key
        reference: {kind: kms/Key}
  EncryptionConfigurationForRepositoryCreationTemplate:
    members:
      KmsKey: {reference: {kind: kms/Key}}
