awaits:
  - what: the destination, and its policy for S3
    code: InvalidArgument
    messages: [Unable to validate the following destination configurations]
  - what: the destination bucket, with versioning
    code: InvalidRequest
    messages: [Destination bucket must exist, Destination bucket must have versioning enabled]
  - what: versioning
    code: InvalidRequest
    messages: [Versioning must be 'Enabled']
  - what: the bucket for the logs
    code: InvalidTargetBucketForLogging
    messages: [does not exist]
  # An edit that disables ACLs and takes the ACL back has the later step go first.
  - what: the ACL to be private
    code: InvalidBucketAclWithObjectOwnership
    messages: [cannot have ACLs set]

kinds:
  Bucket:
    doc: Bucket is an Amazon S3 general purpose or directory bucket, with its policy and configurations.
    inventory:
      list: {hook: listBuckets}
      usual:
        spec.abac.status: [Disabled]
        spec.accelerate.status: [Suspended]
        spec.encryption:
          - {rules: [{applyServerSideEncryptionByDefault: &s3Keys {sseAlgorithm: AES256}}]}
          - {rules: [{applyServerSideEncryptionByDefault: *s3Keys, blockedEncryptionTypes: {encryptionType: [SSE-C]}}]}
      derived: [spec.objectOwnership]
    data: untilEmptied
    # The public access block and ownership are not listed: removing them resets them to their strictest, where
    # keeping AWS's value would keep a bucket open. Nothing can disable Object Lock.
    protects: [spec.abac, spec.encryption, spec.objectLockConfiguration, spec.policy, spec.replication, spec.versioning]
    connection: {details: {name: spec.name}}
    rename: {Bucket: name, BucketNamespace: namespace}
    # Names are shared by all accounts, and another may take one as soon as it is free.
    input: {ExpectedBucketOwner: account}
    arn: arn:${partition}:s3:::${spec.name}
    omit:
      # A new bucket blocks public access, and refuses most ACLs. The step below sends them once it can.
      - ACL
      - GrantFullControl
      - GrantRead
      - GrantReadACP
      - GrantWrite
      - GrantWriteACP
      # These describe access points, or repeat the region and the name.
      - AccessPointAlias
      - BucketLocationName
      - BucketLocationType
      - BucketRegion
    create:
      operation: CreateBucket
      input: {CreateBucketConfiguration.Tags: tags}
      before: place
      hook: tagLaterIfRefused
    read:
      operation: HeadBucket
      notFound: [NotFound, NoSuchBucket]
      hook: locate
    delete:
      operation: DeleteBucket
      hook: emptyIfForced
    tags:
      also: spec.tagging.tagSet
      read: {operation: GetBucketTagging, notFound: [NoSuchTagSet], hook: readTags}
      add: {hook: changeTags}
      remove: {hook: changeTags}
    normalize: normalize

    # Metadata tables are not offered: they are resources of S3 Tables, with states of their own.
    fields:
      spec.abac.status: {default: Disabled}
      spec.accelerate.status: {default: Suspended}
      spec.acl: {from: PutBucketAcl.ACL, writeOnly: true}
      spec.cors.corsRules: {ordered: true}
      # Each of these lets other sites do more.
      spec.cors.corsRules[].allowedHeaders: {omittedIsNone: true}
      spec.cors.corsRules[].exposeHeaders: {omittedIsNone: true}
      spec.defaultStorageClass:
        from: PutBucketDefaultStorageClass.DefaultStorageClassConfiguration.DefaultStorageClass
        default: STANDARD
      spec.encryption.rules: {default: [{applyServerSideEncryptionByDefault: {sseAlgorithm: AES256}}]}
      spec.grant*: {writeOnly: true}
      spec.lifecycle: {from: PutBucketLifecycleConfiguration.LifecycleConfiguration}
      # Each of these deletes or moves objects, so one that someone adds to a rule is taken out again.
      spec.lifecycle.rules[].abortIncompleteMultipartUpload: {omittedIsNone: true}
      spec.lifecycle.rules[].expiration: {omittedIsNone: true}
      spec.lifecycle.rules[].noncurrentVersionExpiration: {omittedIsNone: true}
      spec.lifecycle.rules[].noncurrentVersionTransitions: {omittedIsNone: true}
      spec.lifecycle.rules[].transitions: {omittedIsNone: true}
      # A filter that spec lacks would have a rule or a configuration pass over objects that it is meant for.
      # A lifecycle rule's is left alone: without it, more objects would expire.
      spec.analytics[].filter: {omittedIsNone: true}
      spec.intelligentTiering[].filter: {omittedIsNone: true}
      spec.inventory[].filter: {omittedIsNone: true}
      spec.metrics[].filter: {omittedIsNone: true}
      spec.notification.lambdaFunctionConfigurations[].filter: {omittedIsNone: true}
      spec.notification.queueConfigurations[].filter: {omittedIsNone: true}
      spec.notification.topicConfigurations[].filter: {omittedIsNone: true}
      spec.replication.rules[].filter: {omittedIsNone: true}
      spec.replication.rules[].filter.*: {omittedIsNone: true}
      spec.logging.loggingEnabled: {atomic: true}
      spec.logging.loggingEnabled.targetObjectKeyFormat.partitionedPrefix: {switch: true}
      spec.objectLockConfiguration.rule: {atomic: true, default: {defaultRetention: {mode: ""}}}
      spec.objectOwnership: {default: BucketOwnerEnforced, missing: ObjectWriter}
      spec.ownershipControls.rules: {default: [{objectOwnership: BucketOwnerEnforced}]}
      spec.publicAccessBlock:
        missing: {blockPublicACLs: false, blockPublicPolicy: false, ignorePublicACLs: false, restrictPublicBuckets: false}
      spec.publicAccessBlock.*: {default: true}
      spec.requestPayment.payer: {default: BucketOwner}
      spec.transitionDefaultMinimumObjectSize: {default: all_storage_classes_128K}
      spec.versioning.status: {default: Suspended}
      spec.website: {from: PutBucketWebsite.WebsiteConfiguration, atomic: true}
      spec.website.routingRules: {ordered: true}

    # A directory bucket has few of these settings, so each call's hook says what becomes of it there.
    updates:
      # These two decide which ACLs and policies S3 accepts. Deleting either would open the
      # bucket up, so they are reset to what a new bucket has.
      - step: [spec.ownershipControls, spec.objectOwnership]
        read:
          operation: GetBucketOwnershipControls
          notFound: [OwnershipControlsNotFoundError]
          output: {spec.objectOwnership: "OwnershipControls.Rules[0].ObjectOwnership"}
          hook: enforcedOnDirectory
        write: {operation: PutBucketOwnershipControls, before: checkOwnership, hook: refuseOnDirectory}
      - step: [spec.publicAccessBlock]
        read: {operation: GetPublicAccessBlock, notFound: [NoSuchPublicAccessBlockConfiguration], hook: blockedOnDirectory}
        write: {operation: PutPublicAccessBlock, hook: refuseOnDirectory}
      - step: [spec.acl, spec.grantFullControl, spec.grantRead, spec.grantReadACP, spec.grantWrite, spec.grantWriteACP]
        write: {operation: PutBucketAcl, hook: sendACL}
        delete:
          operation: PutBucketAcl
          constants: {ACL: private}
          notFound: [AccessControlListNotSupported]
          hook: noneOnDirectory
      - step: [spec.encryption]
        read:
          operation: GetBucketEncryption
          notFound: [ServerSideEncryptionConfigurationNotFoundError]
          hook: forEitherType
        write: {operation: PutBucketEncryption, before: keepOtherHalf, hook: forEitherType}
        delete: {operation: DeleteBucketEncryption, hook: forEitherType}
      - step: [spec.policy]
        read: {operation: GetBucketPolicy, notFound: [NoSuchBucketPolicy], hook: forEitherType}
        write: {operation: PutBucketPolicy, before: trimPolicy, hook: forEitherType}
        delete: {operation: DeleteBucketPolicy, hook: forEitherType}
      - step: [spec.abac]
        # A region without a feature answers so.
        read: {operation: GetBucketAbac, notFound: &notInRegion [MethodNotAllowed, UnsupportedArgument], hook: noneIfEmpty}
        write: {operation: PutBucketAbac, hook: refuseOnDirectory}

      # Object Lock and replication need versioning. A bucket never goes back to having none.
      - step: [spec.versioning]
        read: {operation: GetBucketVersioning, hook: noneIfEmpty}
        write: {operation: PutBucketVersioning, hook: refuseOnDirectory}
        replaces: false
      - step: [spec.objectLockEnabledForBucket]
        read:
          operation: GetObjectLockConfiguration
          notFound: [ObjectLockConfigurationNotFoundError]
          flags:
            spec.objectLockEnabledForBucket: {member: ObjectLockConfiguration.ObjectLockEnabled, trueFor: [Enabled]}
          hook: noneIfEmpty
        write: &enableObjectLock
          operation: PutObjectLockConfiguration
          constants: {ObjectLockConfiguration.ObjectLockEnabled: Enabled}
          before: checkObjectLock
          hook: refuseOnDirectory
        replaces: false
      - step: [spec.objectLockConfiguration]
        read:
          operation: GetObjectLockConfiguration
          notFound: [ObjectLockConfigurationNotFoundError]
          hook: noneIfEmpty
        write:
          operation: PutObjectLockConfiguration
          input: {ObjectLockConfiguration: spec.objectLockConfiguration}
          constants: {ObjectLockConfiguration.ObjectLockEnabled: Enabled}
          before: checkObjectLock
          hook: refuseOnDirectory
        delete: *enableObjectLock
      - step: [spec.replication]
        read:
          operation: GetBucketReplication
          notFound: [ReplicationConfigurationNotFoundError]
          hook: noneOnDirectory
        write: {operation: PutBucketReplication, hook: sendReplication}
        delete: DeleteBucketReplication

      - step: [spec.lifecycle, spec.transitionDefaultMinimumObjectSize]
        read:
          operation: GetBucketLifecycleConfiguration
          notFound: [NoSuchLifecycleConfiguration]
          output: {spec.lifecycle.rules: Rules}
          hook: forEitherType
        write: {operation: PutBucketLifecycleConfiguration, hook: sendLifecycle}
        # Without versioning, an expiration deletes for good.
        needs: [spec.versioning]
        always: [spec.lifecycle]
        delete: {operation: DeleteBucketLifecycle, hook: forEitherType}
        deleteWhenEmpty: true
      - step: [spec.cors]
        read: {operation: GetBucketCors, notFound: [NoSuchCORSConfiguration], hook: noneOnDirectory}
        write: {operation: PutBucketCors, hook: refuseOnDirectory}
        delete: DeleteBucketCors
        deleteWhenEmpty: true
      - step: [spec.website]
        read: {operation: GetBucketWebsite, notFound: [NoSuchWebsiteConfiguration], hook: noneOnDirectory}
        write: {operation: PutBucketWebsite, before: dropEmptyRoutingRules, hook: refuseOnDirectory}
        delete: DeleteBucketWebsite
      # Logging and notifications have no delete; an empty configuration turns them off.
      - step: [spec.logging]
        read: {operation: GetBucketLogging, hook: noneOnDirectory}
        write: {operation: PutBucketLogging, before: completeLogging, hook: refuseOnDirectory}
        delete: {operation: PutBucketLogging, constants: {BucketLoggingStatus: {}}}
      - step: [spec.notification]
        read: {operation: GetBucketNotificationConfiguration, hook: readNotification}
        write: {operation: PutBucketNotificationConfiguration, hook: refuseOnDirectory}
        delete: {operation: PutBucketNotificationConfiguration, constants: {NotificationConfiguration: {}}}
      - step: [spec.accelerate]
        read:
          operation: GetBucketAccelerateConfiguration
          notFound: *notInRegion
          hook: noneIfEmpty
        write: {operation: PutBucketAccelerateConfiguration, hook: refuseOnDirectory}
      - step: [spec.requestPayment]
        read: {operation: GetBucketRequestPayment, hook: noneOnDirectory}
        write: {operation: PutBucketRequestPayment, hook: refuseOnDirectory}
      - step: [spec.defaultStorageClass]
        read:
          operation: GetBucketDefaultStorageClass
          output: {spec.defaultStorageClass: DefaultStorageClassConfiguration.DefaultStorageClass}
          hook: noneOnDirectory
        write:
          operation: PutBucketDefaultStorageClass
          input: {DefaultStorageClassConfiguration.DefaultStorageClass: spec.defaultStorageClass}
          hook: refuseOnDirectory

      - collection: spec.analytics
        key: [id]
        read: {operation: ListBucketAnalyticsConfigurations, hook: noneOnDirectory}
        add: {operation: PutBucketAnalyticsConfiguration, full: &full [TooManyConfigurations], hook: refuseOnDirectory}
        change: {operation: PutBucketAnalyticsConfiguration, hook: refuseOnDirectory}
        remove: {operation: DeleteBucketAnalyticsConfiguration, notFound: [NoSuchConfiguration]}
      - collection: spec.intelligentTiering
        key: [id]
        read: {operation: ListBucketIntelligentTieringConfigurations, hook: noneOnDirectory}
        add: {operation: PutBucketIntelligentTieringConfiguration, full: *full, hook: refuseOnDirectory}
        change: {operation: PutBucketIntelligentTieringConfiguration, hook: refuseOnDirectory}
        remove: {operation: DeleteBucketIntelligentTieringConfiguration, notFound: [NoSuchConfiguration]}
      - collection: spec.inventory
        key: [id]
        read: {operation: ListBucketInventoryConfigurations, hook: forEitherType}
        add: {operation: PutBucketInventoryConfiguration, full: *full, hook: forEitherType}
        change: {operation: PutBucketInventoryConfiguration, hook: forEitherType}
        remove: {operation: DeleteBucketInventoryConfiguration, notFound: [NoSuchConfiguration], hook: forEitherType}
      - collection: spec.metrics
        key: [id]
        read: {operation: ListBucketMetricsConfigurations, hook: forEitherType}
        add: {operation: PutBucketMetricsConfiguration, full: *full, hook: forEitherType}
        change: {operation: PutBucketMetricsConfiguration, hook: forEitherType}
        remove: {operation: DeleteBucketMetricsConfiguration, notFound: [NoSuchConfiguration], hook: forEitherType}

members:
  KMSMasterKeyID: {reference: {kind: kms/Key, or: [{kind: kms/Alias, name: kmsAliasRef}]}}
  LambdaFunctionArn: {reference: {kind: lambda/Function}}
  QueueArn: {reference: {kind: sqs/Queue}}
  ReplicaKmsKeyID: {reference: {kind: kms/Key}}
  TargetBucket: {reference: {kind: Bucket, from: spec.name}}
  TopicArn: {reference: {kind: sns/Topic}}

shapes:
  AnalyticsS3BucketDestination: &toBucket
    members:
      Bucket: {reference: {kind: Bucket}}
  CreateBucketConfiguration:
    omit: [Tags] # They come from spec.tags.
  Destination: *toBucket
  FilterRule:
    members:
      Name: {compare: ignoreCase} # S3 takes "prefix" and reports "Prefix".
  Grantee:
    members: {Type: {name: type_}}
  InventoryS3BucketDestination: *toBucket
  ObjectLockConfiguration:
    omit: [ObjectLockEnabled] # spec.objectLockEnabledForBucket says it.
  ReplicationConfiguration:
    members:
      Role: {reference: {kind: iam/Role}}
  SSEKMS:
    members:
      KeyId: {reference: {kind: kms/Key}}
  VersioningConfiguration:
    omit: [MFADelete] # Only the root user can change it, with a code from an MFA device.
