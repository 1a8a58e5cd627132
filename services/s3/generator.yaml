kinds:
  Bucket:
    doc: Bucket is an Amazon S3 general purpose bucket, with its policy and configurations.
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
      # These describe access points and directory buckets, or repeat the region.
      - AccessPointAlias
      - BucketLocationName
      - BucketLocationType
      - BucketRegion
    create:
      operation: CreateBucket
      input: {CreateBucketConfiguration.Tags: tags}
      before: placeInRegion
    read:
      operation: HeadBucket
      notFound: [NotFound, NoSuchBucket]
      hook: explainUnreachable
    delete:
      operation: DeleteBucket
      hook: emptyIfForced
    tags:
      also: spec.tagging.tagSet
      read: {operation: GetBucketTagging, notFound: [NoSuchTagSet]}
      add: {hook: changeTags}
      remove: {hook: changeTags}
    normalize: normalize
    immutable: [spec.createBucketConfiguration, spec.namespace]

    # Metadata tables are not offered: they are resources of S3 Tables, with states of their own.
    fields:
      spec.abac: {from: PutBucketAbac.AbacStatus}
      spec.abac.status: {default: Disabled}
      spec.accelerate: {from: PutBucketAccelerateConfiguration.AccelerateConfiguration}
      spec.accelerate.status: {default: Suspended}
      spec.acl: {from: PutBucketAcl.ACL, writeOnly: true}
      spec.analytics: {from: PutBucketAnalyticsConfiguration.AnalyticsConfiguration, as: list}
      spec.cors: {from: PutBucketCors.CORSConfiguration}
      spec.cors.corsRules: {ordered: true}
      spec.createBucketConfiguration: {writeOnly: true}
      spec.defaultStorageClass:
        from: PutBucketDefaultStorageClass.DefaultStorageClassConfiguration.DefaultStorageClass
        default: STANDARD
      spec.encryption: {from: PutBucketEncryption.ServerSideEncryptionConfiguration}
      spec.grantFullControl: {from: PutBucketAcl.GrantFullControl, writeOnly: true}
      spec.grantRead: {from: PutBucketAcl.GrantRead, writeOnly: true}
      spec.grantReadACP: {from: PutBucketAcl.GrantReadACP, writeOnly: true}
      spec.grantWrite: {from: PutBucketAcl.GrantWrite, writeOnly: true}
      spec.grantWriteACP: {from: PutBucketAcl.GrantWriteACP, writeOnly: true}
      spec.intelligentTiering: {from: PutBucketIntelligentTieringConfiguration.IntelligentTieringConfiguration, as: list}
      spec.inventory: {from: PutBucketInventoryConfiguration.InventoryConfiguration, as: list}
      spec.lifecycle: {from: PutBucketLifecycleConfiguration.LifecycleConfiguration}
      # Each of these deletes or moves objects, so one that someone adds to a rule is taken out again.
      spec.lifecycle.rules[].abortIncompleteMultipartUpload: {omittedIsNone: true}
      spec.lifecycle.rules[].expiration: {omittedIsNone: true}
      spec.lifecycle.rules[].noncurrentVersionExpiration: {omittedIsNone: true}
      spec.lifecycle.rules[].noncurrentVersionTransitions: {omittedIsNone: true}
      spec.lifecycle.rules[].transitions: {omittedIsNone: true}
      spec.logging: {from: PutBucketLogging.BucketLoggingStatus}
      spec.logging.loggingEnabled: {atomic: true}
      spec.metrics: {from: PutBucketMetricsConfiguration.MetricsConfiguration, as: list}
      spec.namespace: {writeOnly: true}
      spec.notification: {from: PutBucketNotificationConfiguration.NotificationConfiguration}
      spec.objectLockConfiguration: {from: PutObjectLockConfiguration.ObjectLockConfiguration}
      spec.objectLockConfiguration.rule: {atomic: true}
      spec.objectOwnership: {default: BucketOwnerEnforced, missing: ObjectWriter}
      spec.ownershipControls: {from: PutBucketOwnershipControls.OwnershipControls}
      spec.ownershipControls.rules: {default: [{objectOwnership: BucketOwnerEnforced}]}
      spec.policy: {from: PutBucketPolicy.Policy, compare: policy}
      spec.publicAccessBlock:
        from: PutPublicAccessBlock.PublicAccessBlockConfiguration
        missing: {blockPublicACLs: false, blockPublicPolicy: false, ignorePublicACLs: false, restrictPublicBuckets: false}
      spec.publicAccessBlock.blockPublicACLs: {default: true}
      spec.publicAccessBlock.blockPublicPolicy: {default: true}
      spec.publicAccessBlock.ignorePublicACLs: {default: true}
      spec.publicAccessBlock.restrictPublicBuckets: {default: true}
      spec.replication: {from: PutBucketReplication.ReplicationConfiguration}
      spec.requestPayment: {from: PutBucketRequestPayment.RequestPaymentConfiguration}
      spec.requestPayment.payer: {default: BucketOwner}
      spec.transitionDefaultMinimumObjectSize:
        from: PutBucketLifecycleConfiguration.TransitionDefaultMinimumObjectSize
        default: all_storage_classes_128K
      spec.versioning: {from: PutBucketVersioning.VersioningConfiguration}
      spec.website: {from: PutBucketWebsite.WebsiteConfiguration, atomic: true}
      spec.website.routingRules: {ordered: true}

    updates:
      # These two decide which ACLs and policies S3 accepts. Deleting either would open the
      # bucket up, so they are reset to what a new bucket has.
      - step: [spec.ownershipControls, spec.objectOwnership]
        read:
          operation: GetBucketOwnershipControls
          notFound: [OwnershipControlsNotFoundError]
          output: {spec.objectOwnership: "OwnershipControls.Rules[0].ObjectOwnership"}
        write: {operation: PutBucketOwnershipControls, before: checkOwnership}
      - step: [spec.publicAccessBlock]
        read: {operation: GetPublicAccessBlock, notFound: [NoSuchPublicAccessBlockConfiguration]}
        write: PutPublicAccessBlock
      - step: [spec.acl, spec.grantFullControl, spec.grantRead, spec.grantReadACP, spec.grantWrite, spec.grantWriteACP]
        write: {operation: PutBucketAcl, hook: acceptPrivate}
        delete: {operation: PutBucketAcl, constants: {ACL: private}, notFound: [AccessControlListNotSupported]}
      - step: [spec.encryption]
        read: {operation: GetBucketEncryption, notFound: [ServerSideEncryptionConfigurationNotFoundError]}
        write: PutBucketEncryption
        delete: DeleteBucketEncryption
      - step: [spec.policy]
        read: {operation: GetBucketPolicy, notFound: [NoSuchBucketPolicy]}
        write: PutBucketPolicy
        delete: DeleteBucketPolicy
      - step: [spec.abac]
        read: GetBucketAbac
        write: PutBucketAbac

      # Object Lock and replication need versioning. A bucket never goes back to having none.
      - step: [spec.versioning]
        read: GetBucketVersioning
        write: PutBucketVersioning
        replaces: false
      - step: [spec.objectLockEnabledForBucket]
        read:
          operation: GetObjectLockConfiguration
          notFound: [ObjectLockConfigurationNotFoundError]
          flags:
            spec.objectLockEnabledForBucket: {member: ObjectLockConfiguration.ObjectLockEnabled, trueFor: [Enabled]}
        write: &enableObjectLock
          operation: PutObjectLockConfiguration
          constants: {ObjectLockConfiguration.ObjectLockEnabled: Enabled}
          before: checkObjectLock
        replaces: false
      - step: [spec.objectLockConfiguration]
        read: {operation: GetObjectLockConfiguration, notFound: [ObjectLockConfigurationNotFoundError]}
        write:
          operation: PutObjectLockConfiguration
          input: {ObjectLockConfiguration: spec.objectLockConfiguration}
          constants: {ObjectLockConfiguration.ObjectLockEnabled: Enabled}
          before: checkObjectLock
        delete: *enableObjectLock
      - step: [spec.replication]
        read: {operation: GetBucketReplication, notFound: [ReplicationConfigurationNotFoundError]}
        write: PutBucketReplication
        delete: DeleteBucketReplication

      - step: [spec.lifecycle, spec.transitionDefaultMinimumObjectSize]
        read:
          operation: GetBucketLifecycleConfiguration
          notFound: [NoSuchLifecycleConfiguration]
          output: {spec.lifecycle.rules: Rules}
        write: PutBucketLifecycleConfiguration
        always: [spec.lifecycle]
        delete: DeleteBucketLifecycle
        deleteWhenEmpty: true
      - step: [spec.cors]
        read: {operation: GetBucketCors, notFound: [NoSuchCORSConfiguration]}
        write: PutBucketCors
        delete: DeleteBucketCors
        deleteWhenEmpty: true
      - step: [spec.website]
        read: {operation: GetBucketWebsite, notFound: [NoSuchWebsiteConfiguration]}
        write: PutBucketWebsite
        delete: DeleteBucketWebsite
      # Logging and notifications have no delete; an empty configuration turns them off.
      - step: [spec.logging]
        read: GetBucketLogging
        write: PutBucketLogging
        delete: {operation: PutBucketLogging, constants: {BucketLoggingStatus: {}}}
      - step: [spec.notification]
        read: GetBucketNotificationConfiguration
        write: PutBucketNotificationConfiguration
        delete: {operation: PutBucketNotificationConfiguration, constants: {NotificationConfiguration: {}}}
      - step: [spec.accelerate]
        read: GetBucketAccelerateConfiguration
        write: PutBucketAccelerateConfiguration
      - step: [spec.requestPayment]
        read: GetBucketRequestPayment
        write: PutBucketRequestPayment
      - step: [spec.defaultStorageClass]
        read:
          operation: GetBucketDefaultStorageClass
          output: {spec.defaultStorageClass: DefaultStorageClassConfiguration.DefaultStorageClass}
        write:
          operation: PutBucketDefaultStorageClass
          input: {DefaultStorageClassConfiguration.DefaultStorageClass: spec.defaultStorageClass}

      - collection: spec.analytics
        key: [id]
        read: ListBucketAnalyticsConfigurations
        add: PutBucketAnalyticsConfiguration
        change: PutBucketAnalyticsConfiguration
        remove: {operation: DeleteBucketAnalyticsConfiguration, notFound: [NoSuchConfiguration]}
      - collection: spec.intelligentTiering
        key: [id]
        read: ListBucketIntelligentTieringConfigurations
        add: PutBucketIntelligentTieringConfiguration
        change: PutBucketIntelligentTieringConfiguration
        remove: {operation: DeleteBucketIntelligentTieringConfiguration, notFound: [NoSuchConfiguration]}
      - collection: spec.inventory
        key: [id]
        read: ListBucketInventoryConfigurations
        add: PutBucketInventoryConfiguration
        change: PutBucketInventoryConfiguration
        remove: {operation: DeleteBucketInventoryConfiguration, notFound: [NoSuchConfiguration]}
      - collection: spec.metrics
        key: [id]
        read: ListBucketMetricsConfigurations
        add: PutBucketMetricsConfiguration
        change: PutBucketMetricsConfiguration
        remove: {operation: DeleteBucketMetricsConfiguration, notFound: [NoSuchConfiguration]}

shapes:
  CreateBucketConfiguration:
    omit: [Tags] # They come from spec.tags.
  Destination:
    members:
      Bucket:
        reference: {kind: Bucket}
  EncryptionConfiguration:
    members:
      ReplicaKmsKeyID:
        reference: {kind: kms/Key}
  FilterRule:
    members:
      Name: {compare: ignoreCase} # S3 takes "prefix" and reports "Prefix".
  Grantee:
    members:
      Type: {name: type_}
  LambdaFunctionConfiguration:
    members:
      LambdaFunctionArn:
        reference: {kind: lambda/Function}
  LoggingEnabled:
    members:
      TargetBucket:
        reference: {kind: Bucket, from: spec.name}
  ObjectLockConfiguration:
    omit: [ObjectLockEnabled] # spec.objectLockEnabledForBucket says it.
  QueueConfiguration:
    members:
      QueueArn:
        reference: {kind: sqs/Queue}
  ReplicationConfiguration:
    members:
      Role:
        reference: {kind: iam/Role}
  ServerSideEncryptionByDefault:
    members:
      KMSMasterKeyID:
        reference: {kind: kms/Key}
  TopicConfiguration:
    members:
      TopicArn:
        reference: {kind: sns/Topic}
  VersioningConfiguration:
    omit: [MFADelete] # Only the root user can change it, with a code from an MFA device.
