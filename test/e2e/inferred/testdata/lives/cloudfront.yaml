moto: cloudfront
kinds:
  Distribution:
    spec:
      distributionConfig:
        callerReference: orders
        comment: first
        enabled: false
        origins:
          items: [{id: orders, domainName: orders.s3.amazonaws.com, s3OriginConfig: {originAccessIdentity: ""}}]
        defaultCacheBehavior: {targetOriginID: orders, viewerProtocolPolicy: allow-all}
    edit: {distributionConfig: {comment: second}}
  OriginAccessControl:
    spec:
      originAccessControlConfig:
        name: orders
        description: first
        originAccessControlOriginType: s3
        signingBehavior: always
        signingProtocol: sigv4
    edit: {originAccessControlConfig: {description: second}}
  PublicKey:
    spec: {publicKeyConfig: {callerReference: orders, name: orders, encodedKey: "not-a-real-key\n"}}
    editLacks: UpdatePublicKey
    missing: NoSuchPublicKey
lacks:
  AnycastIPList: CreateAnycastIpList
  CachePolicy: CreateCachePolicy
  CloudFrontOriginAccessIdentity: CreateCloudFrontOriginAccessIdentity
  ConnectionFunction: CreateConnectionFunction
  ConnectionGroup: CreateConnectionGroup
  ContinuousDeploymentPolicy: CreateContinuousDeploymentPolicy
  DistributionTenant: CreateDistributionTenant
  FieldLevelEncryptionConfig: CreateFieldLevelEncryptionConfig
  FieldLevelEncryptionProfile: CreateFieldLevelEncryptionProfile
  Function: CreateFunction
  KeyGroup: DeleteKeyGroup
  KeyValueStore: CreateKeyValueStore
  MonitoringSubscription: CreateMonitoringSubscription
  OriginRequestPolicy: CreateOriginRequestPolicy
  RealtimeLogConfig: CreateRealtimeLogConfig
  ResourcePolicy: PutResourcePolicy
  ResponseHeadersPolicy: CreateResponseHeadersPolicy
  StreamingDistribution: CreateStreamingDistribution
  TrustStore: CreateTrustStore
  VPCOrigin: CreateVpcOrigin
