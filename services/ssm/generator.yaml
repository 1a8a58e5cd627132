# AWS publishes rates for Parameter Store alone. The last is a guess.
limits:
  - {operations: [GetParameter], rate: 20, burst: 20}
  - {operations: [DeleteParameter, DescribeParameters, PutParameter], rate: 3, burst: 3, each: true}
  - {operations: ["*"], rate: 5, burst: 10, each: true}

awaits:
  - what: the bucket, and a policy on it that lets Systems Manager write
    code: ResourceDataSyncInvalidConfigurationException
    messages: [S3 write failed]
  - {what: the document to be shared with no other account, code: InvalidDocumentOperation, messages: [share]}

kinds:
  Parameter:
    doc: Parameter is a value in Systems Manager's Parameter Store.
    inventory:
      list: {operation: DescribeParameters, constants: {MaxResults: 50}}
      usual: {spec.keyID: [alias/aws/ssm], spec.tier: [Standard]}
    # The delete's hook refuses a value that did not come from spec.
    data: untilEmptied
    protects: [spec.keyID]
    connection: {details: {name: spec.name}}
    # Without Overwrite, the create fails on a parameter that exists.
    omit: [Overwrite, Selector, SourceResult]
    create: {operation: PutParameter, hook: withValue, before: dropEmpties, covers: [spec.secretValue]}
    read: {operation: GetParameter, before: refuseSelector, after: observePlainValue}
    delete: {operation: DeleteParameter, hook: spareOthersValue}
    immutable: [spec.type]
    defaultEmpty: [spec.allowedPattern, spec.description]
    fields:
      spec.dataType: {default: text}
      # AWS reports a key as it was given, so an alias is not just any key.
      spec.keyID: {compare: nameOrARN, reference: {kind: kms/Key, from: status.keyID}}
      spec.policies: {compare: looseJSON, default: "[]"}
      spec.secretValue: {type: string, secret: true, doc: Names the key of a Secret that holds the value. Set this or value.}
      spec.tier: {equal: sameTier}
      spec.value:
        doc: The value, which whoever can read this object can see. Set this or secretValue.
        required: false
        sensitive: true
      status.ownVersion: {type: integer, doc: The last version that is known to have had its value from spec.}
    normalize: spellNoPolicies
    updates:
      - step: [spec.allowedPattern, spec.dataType, spec.description, spec.keyID, spec.policies, spec.tier, spec.value]
        name: parameter
        always: [spec.type]
        read: {hook: readSettings}
        write:
          operation: PutParameter
          constants: {Overwrite: true}
          output: {status.version: Version}
          hook: withValue
          before: dropEmpties
      # It is apart, so that an edit to the rest does not replace an adopted value with the Secret's.
      - step: [spec.secretValue]
        always: [spec.allowedPattern, spec.dataType, spec.description, spec.keyID, spec.policies, spec.tier, spec.type]
        read: {hook: readSettings}
        write:
          operation: PutParameter
          input: {Value: spec.secretValue}
          constants: {Overwrite: true}
          output: {status.version: Version}
          hook: withValue
          before: dropEmpties

  Document:
    doc: Document is a Systems Manager document. Each edit makes a new version, which becomes the default.
    inventory:
      # AWS and other accounts share thousands.
      list: {operation: ListDocuments, constants: {"Filters[0].Key": Owner, "Filters[0].Values": [Self]}}
      usual: {spec.documentFormat: [JSON], spec.documentType: [Command]}
    data: none
    protects: []
    connection: {details: {name: spec.name, version: status.defaultVersion}}
    # Each version has a creation time of its own.
    incarnation: none
    arn: arn:${partition}:ssm:${region}:${account}:document/${spec.name}
    read:
      operation: DescribeDocument
      notFound: [InvalidDocument]
      hook: withContent
      covers: [spec.content]
    tags: {read: {operation: ListTagsForResource, constants: {ResourceType: Document}}}
    lifecycle: {cause: status.statusInformation}
    fields:
      spec.attachments: {writeOnly: true}
      spec.content: {compare: yaml}
    updates:
      - step: [spec.attachments, spec.cloudProviders, spec.content, spec.displayName, spec.documentFormat,
          spec.targetType, spec.versionName]
        name: version
        replaces: true
        during: [Failed]
        write: {hook: publishVersion}

  PatchBaseline:
    doc: PatchBaseline says which patches Patch Manager approves.
    inventory:
      list: {operation: DescribePatchBaselines, constants: &own {"Filters[0].Key": OWNER, "Filters[0].Values": [Self]}}
      usual: {spec.operatingSystem: [WINDOWS]}
    data: none
    protects: []
    connection: {details: {id: status.baselineID}}
    arn: arn:${partition}:ssm:${region}:${account}:patchbaseline/${status.baselineID}
    find: {operation: DescribePatchBaselines, resource: "BaselineIdentities[]", constants: *own}
    defaultEmpty: [spec.approvedPatchesEnableNonSecurity]
    fields:
      spec.approvedPatchesComplianceLevel: {default: UNSPECIFIED}
      spec.clientToken: {from: CreatePatchBaseline.ClientToken, writeOnly: true}
      spec.rejectedPatchesAction: {default: ALLOW_AS_DEPENDENCY}
    updates:
      # Only with Replace can a setting be taken away.
      - step: [spec.approvalRules, spec.approvedPatches, spec.approvedPatchesComplianceLevel,
          spec.approvedPatchesEnableNonSecurity, spec.availableSecurityUpdatesComplianceStatus, spec.description,
          spec.globalFilters, spec.name, spec.rejectedPatches, spec.rejectedPatchesAction, spec.sources]
        name: baseline
        replaces: true
        write: {operation: UpdatePatchBaseline, constants: {Replace: true}}

  ResourceDataSync:
    doc: ResourceDataSync sends Systems Manager's inventory to a bucket, or gathers its OpsData from other regions and accounts.
    inventory: {list: {hook: listEverySync}}
    data: none
    protects: []
    arn: arn:${partition}:ssm:${region}:${account}:resource-data-sync/${spec.syncName}
    incarnation: status.syncCreatedTime
    read: {operation: ListResourceDataSync, before: listOwnType}
    coarse: [status.lastSuccessfulSyncTime, status.lastSyncTime]
    immutable: [spec.s3Destination, spec.syncSource.awsOrganizationsSource.organizationSourceType, spec.syncSource.sourceType]
    defaultEmpty: [spec.syncSource.enableAllOpsDataSources, spec.syncSource.includeFutureRegions]
    fields:
      spec.syncType: {default: SyncToDestination}

shapes:
  DocumentParameter: {members: {Type: {name: type_}}}
  # A repository's settings may hold a password.
  PatchSource: {members: {Configuration: {secret: false, sensitive: true}}}
  ResourceDataSyncS3Destination:
    members:
      AWSKMSKeyARN: {compare: key, reference: {kind: kms/Key}}
      BucketName: {reference: {kind: s3/Bucket, from: spec.name, name: bucketRef}}
