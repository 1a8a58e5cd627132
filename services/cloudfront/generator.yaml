# AWS publishes no rate for these calls, and throttles writes early.
limits:
  - {operations: ["Create*", "Update*", "Delete*", "Publish*"], rate: 2, burst: 10}
  - {operations: ["*"], rate: 10, burst: 50}

awaits:
  - what: the list of distributions to show the one that an earlier create made
    code: DistributionAlreadyExists
    messages: [caller reference]
  - {what: CloudFront to see the certificate, code: InvalidViewerCertificate, messages: [SSL certificate doesn]}
  - {what: the last change of certificate to be deployed, code: IllegalUpdate, messages: [Only one viewer certificate]}
  - {what: the Lambda function to be active, code: InvalidLambdaFunctionAssociation, messages: [in an Active state]}

members:
  CachePolicyId: {reference: {kind: CachePolicy, from: status.id}}
  OriginRequestPolicyId: {reference: {kind: OriginRequestPolicy, from: status.id}}
  ResponseHeadersPolicyId: {reference: {kind: ResponseHeadersPolicy, from: status.id}}
  OriginAccessControlId: {reference: {kind: OriginAccessControl, from: status.id}}
  # Each behavior decides whether its names may be there, so AWS's names must not be sent with another behavior.
  CookiesConfig: {atomic: true}
  HeadersConfig: {atomic: true}
  QueryStringsConfig: {atomic: true}

shapes:
  AliasICPRecordal: {members: {ICPRecordalStatus: {name: iCPRecordalStatus}}}
  Aliases: {members: {Items: {compare: ignoreCase}}}
  Certificate: {members: {Arn: {reference: {kind: acm/Certificate, name: certificateRef}}}}
  CustomOriginConfig: {members: {HTTPSPort: {name: httpSPort}}}
  DistributionConfig:
    omit: [CallerReference]
    members:
      WebACLId: {reference: {kind: wafv2/WebACL}}
  DomainItem: {members: {Domain: {compare: dnsName}}}
  FunctionAssociation: {members: {FunctionARN: {reference: {kind: Function, needsReady: true}}}}
  LambdaFunctionAssociation:
    members: {LambdaFunctionARN: {reference: {kind: lambda/Version, name: lambdaVersionRef}}}
  Origin:
    members:
      DomainName:
        compare: ignoreCase
        reference: {kind: elbv2/LoadBalancer, from: status.dnsName, name: loadBalancerRef}
  OriginCustomHeader: {members: {HeaderValue: {secret: false}}}
  # The first is the primary.
  OriginGroupMembers: {members: {Items: {ordered: true}}}
  OriginMtlsConfig: {members: {ClientCertificateArn: {reference: {kind: acm/Certificate}}}}
  TrustStoreConfig: {members: {AdvertiseTrustStoreCaNames: {name: advertiseTrustStoreCaNames}}}
  ViewerCertificate: {members: {ACMCertificateArn: {reference: {kind: acm/Certificate}}}}
  VpcOriginConfig: {members: {VpcOriginId: {reference: {kind: VPCOrigin, from: status.id}}}}
  VpcOriginEndpointConfig:
    members:
      Arn: {reference: {kind: elbv2/LoadBalancer, name: loadBalancerRef, needsReady: true}}
  WebAclCustomization: {members: {Arn: {reference: {kind: wafv2/WebACL, name: webACLRef}}}}

kinds:
  Distribution:
    doc: >-
      Distribution is a CloudFront distribution. Deleting it disables the distribution, waits until that is deployed,
      and then deletes it.
    inventory:
      usual:
        spec.distributionConfig.connectionMode: [direct]
        spec.distributionConfig.enabled: []
        spec.distributionConfig.defaultCacheBehavior.forwardedValues.queryString: []
    data: none
    protects:
      - spec.distributionConfig.defaultCacheBehavior.fieldLevelEncryptionID
      - spec.distributionConfig.defaultCacheBehavior.trustedKeyGroups
      - spec.distributionConfig.defaultCacheBehavior.trustedSigners
      - spec.distributionConfig.restrictions
      - spec.distributionConfig.viewerCertificate
      - spec.distributionConfig.viewerMtlsConfig
      - spec.distributionConfig.webACLID
    connection: {details: {id: status.id, host: status.domainName}}
    omit: [DistributionConfigWithTags, Location]
    create:
      operation: CreateDistributionWithTags
      input:
        DistributionConfigWithTags.DistributionConfig: spec.distributionConfig
        DistributionConfigWithTags.DistributionConfig.CallerReference: token
        DistributionConfigWithTags.Tags.Items: tags
      sendEmpty:
        - DistributionConfigWithTags.DistributionConfig.Comment
        - DistributionConfigWithTags.DistributionConfig.Origins.Items[].S3OriginConfig.OriginAccessIdentity
      before: prepareCreate
    # A search reads the tags of all that is listed, and one that has just gone gives the second code.
    read: {notFound: [NoSuchDistribution, NoSuchResource]}
    find: ListDistributions
    delete: {hook: disableFirst, operation: DeleteDistribution}
    normalize: normalize
    fields:
      spec.distributionConfig: {from: CreateDistribution.DistributionConfig, required: true}
      spec.distributionConfig.defaultCacheBehavior.cachePolicyID:
        excludes:
          - spec.distributionConfig.defaultCacheBehavior.defaultTTL
          - spec.distributionConfig.defaultCacheBehavior.forwardedValues
          - spec.distributionConfig.defaultCacheBehavior.maxTTL
          - spec.distributionConfig.defaultCacheBehavior.minTTL
      spec.distributionConfig.defaultCacheBehavior.forwardedValues:
        switch: true
        excludes:
          - spec.distributionConfig.defaultCacheBehavior.cachePolicyID
          - spec.distributionConfig.defaultCacheBehavior.originRequestPolicyID
      spec.distributionConfig.defaultCacheBehavior.forwardedValues.cookies: {atomic: true}
      spec.distributionConfig.httpVersion: {default: http2, compare: ignoreCase}
      spec.distributionConfig.isIPV6Enabled: {default: true}
      spec.distributionConfig.priceClass: {default: PriceClass_All}
      spec.distributionConfig.restrictions.geoRestriction.restrictionType: {default: none}
      spec.distributionConfig.viewerCertificate.acmCertificateARN:
        excludes: [&iam spec.distributionConfig.viewerCertificate.iamCertificateID]
      spec.distributionConfig.viewerCertificate.iamCertificateID:
        excludes: [&acm spec.distributionConfig.viewerCertificate.acmCertificateARN]
      spec.distributionConfig.viewerCertificate.cloudFrontDefaultCertificate: {excludes: [*acm, *iam]}
      status.callerReference: {from: GetDistribution.Distribution.DistributionConfig.CallerReference}
    updates:
      - step: [spec.distributionConfig]
        write:
          input:
            DistributionConfig: spec.distributionConfig
            DistributionConfig.CallerReference: status.callerReference
          sendEmpty:
            - DistributionConfig.Comment
            - DistributionConfig.DefaultRootObject
            - DistributionConfig.WebACLId
            - DistributionConfig.CustomErrorResponses.Items[].ResponseCode
            - DistributionConfig.CustomErrorResponses.Items[].ResponsePagePath
            - DistributionConfig.Origins.Items[].OriginPath
            - DistributionConfig.Origins.Items[].S3OriginConfig.OriginAccessIdentity
          before: prepareUpdate
        replaces: true
        during: [InProgress]

  CachePolicy:
    doc: CachePolicy says what CloudFront caches by, and for how long.
    inventory:
      list: {constants: {Type: custom}, output: {status.id: CachePolicy.Id}}
      usual:
        spec.cachePolicyConfig.minTTL: []
        spec.cachePolicyConfig.parametersInCacheKeyAndForwardedToOrigin.enableAcceptEncodingGzip: []
    data: none
    protects: []
    arn: arn:${partition}:cloudfront::${account}:cache-policy/${status.id}
    omit: [Location]
    find:
      operation: ListCachePolicies
      constants: {Type: custom}
      output:
        status.id: CachePolicy.Id
        spec.cachePolicyConfig.name: CachePolicy.CachePolicyConfig.Name
    foundBy: [spec.cachePolicyConfig.name]
    fields:
      spec.cachePolicyConfig.comment: {default: ""}
    updates:
      - {step: [spec.cachePolicyConfig], write: {before: orderTTLs}, replaces: true}

  OriginRequestPolicy:
    doc: OriginRequestPolicy says what of a viewer's request CloudFront passes on to the origin.
    inventory: {list: {constants: {Type: custom}, output: {status.id: OriginRequestPolicy.Id}}}
    data: none
    protects: []
    arn: arn:${partition}:cloudfront::${account}:origin-request-policy/${status.id}
    find:
      operation: ListOriginRequestPolicies
      constants: {Type: custom}
      output:
        status.id: OriginRequestPolicy.Id
        spec.originRequestPolicyConfig.name: OriginRequestPolicy.OriginRequestPolicyConfig.Name
    foundBy: [spec.originRequestPolicyConfig.name]
    fields:
      spec.originRequestPolicyConfig.comment: {default: ""}
    updates:
      - {step: [spec.originRequestPolicyConfig], replaces: true}

  ResponseHeadersPolicy:
    doc: ResponseHeadersPolicy says which headers CloudFront adds to its responses, and which it removes.
    inventory:
      list: {constants: {Type: custom}, output: {status.id: ResponseHeadersPolicy.Id}}
      usual:
        spec.responseHeadersPolicyConfig.customHeadersConfig.items[].override: []
    data: none
    protects: []
    arn: arn:${partition}:cloudfront::${account}:response-headers-policy/${status.id}
    omit: [Location]
    find:
      operation: ListResponseHeadersPolicies
      constants: {Type: custom}
      output:
        status.id: ResponseHeadersPolicy.Id
        spec.responseHeadersPolicyConfig.name: ResponseHeadersPolicy.ResponseHeadersPolicyConfig.Name
    foundBy: [spec.responseHeadersPolicyConfig.name]
    normalize: dropEmptyHeaders
    fields:
      spec.responseHeadersPolicyConfig.comment: {default: ""}
      spec.responseHeadersPolicyConfig.corsConfig: {switch: true}
      spec.responseHeadersPolicyConfig.securityHeadersConfig.*: {switch: true}
      spec.responseHeadersPolicyConfig.securityHeadersConfig.xssProtection.modeBlock:
        excludes: [spec.responseHeadersPolicyConfig.securityHeadersConfig.xssProtection.reportURI]
      spec.responseHeadersPolicyConfig.serverTimingHeadersConfig: {atomic: true}
    updates:
      - {step: [spec.responseHeadersPolicyConfig], replaces: true}

  OriginAccessControl:
    doc: OriginAccessControl has CloudFront sign its requests to an origin, such as a private bucket.
    data: none
    protects: []
    arn: arn:${partition}:cloudfront::${account}:origin-access-control/${status.id}
    find:
      operation: ListOriginAccessControls
      output: {spec.originAccessControlConfig.name: Name}
    foundBy: [spec.originAccessControlConfig.name]
    fields:
      spec.originAccessControlConfig.description: {default: ""}
    updates:
      - {step: [spec.originAccessControlConfig], replaces: true}

  Function:
    doc: >-
      Function is a CloudFront function. Spec describes its DEVELOPMENT stage, which is published to LIVE while the
      annotation cloudfront.services.k8s.aws/auto-publish is "true".
    inventory: {list: {constants: {Stage: DEVELOPMENT}}}
    data: none
    protects: []
    annotations: {auto-publish: boolean}
    omit: [FunctionMetadata, Status, Tags]
    create:
      input: {Tags.Items: tags}
      sendEmpty: [FunctionConfig.Comment]
      resource: FunctionSummary
      beside: [ETag, Location]
    read:
      resource: FunctionSummary
      beside: [ETag]
      constants: {Stage: DEVELOPMENT}
      output: {arn: FunctionMetadata.FunctionARN, spec.functionConfig: FunctionConfig, status.functionSummary: .}
    fields:
      spec.functionCode: {secret: false}
      status.functionSummary: {from: DescribeFunction.FunctionSummary}
      status.liveETag: {type: string, doc: "The version of the LIVE stage, once the function has been published."}
    updates:
      - step: [spec.functionCode, spec.functionConfig]
        read:
          operation: GetFunction
          constants: {Stage: DEVELOPMENT}
          hook: compareStages
        write: {operation: UpdateFunction, hook: updateAndPublish, sendEmpty: [FunctionConfig.Comment]}
        replaces: true

  VPCOrigin:
    doc: VPCOrigin lets distributions reach a load balancer or an instance in a private subnet.
    inventory: {list: {after: judgeVPCOrigin}}
    data: none
    protects: [spec.vpcOriginEndpointConfig.originSSLProtocols]
    omit: [Location, Tags]
    create: {input: {Tags.Items: tags}}
    read: &gone {notFound: [EntityNotFound, NoSuchResource]}
    find: ListVpcOrigins
    tags: {read: {operation: ListTagsForResource, before: passOverShared, output: {tags: Tags.Items}}}
    delete: {before: awaitDeployment}
    lifecycle: {state: status.status, ready: [Deployed], failed: [Failed]}
    updates:
      - {step: [spec.vpcOriginEndpointConfig], replaces: true}

  ConnectionGroup:
    doc: >-
      ConnectionGroup is the endpoint through which viewers reach distribution tenants. Deleting it disables the group
      first.
    inventory:
      skip: [{member: IsDefault, unfit: "it is the account's default group, which CloudFront made"}]
    data: none
    protects: []
    connection: {details: {id: status.id, host: status.routingEndpoint}}
    unique: [spec.name]
    omit: [Tags]
    create: {input: {Tags.Items: tags}}
    read: *gone
    find: ListConnectionGroups
    delete: {hook: disableFirst, operation: DeleteConnectionGroup}
    lifecycle: {state: status.status, ready: [Deployed]}
    immutable: [spec.name]
    fields:
      spec.enabled: {default: true}
      spec.ipv6Enabled: {default: true}
    updates:
      - {step: [spec.anycastIPListID, spec.enabled, spec.ipv6Enabled], replaces: true}

  DistributionTenant:
    doc: >-
      DistributionTenant serves domains with a multi-tenant distribution as their template. Deleting it disables the
      tenant first.
    data: none
    protects: [spec.customizations]
    unique: [spec.name]
    omit: [Tags]
    create: {input: {Tags.Items: tags}}
    read: *gone
    find: ListDistributionTenants
    delete: {hook: disableFirst, operation: DeleteDistributionTenant}
    lifecycle: {state: status.status, ready: [Deployed]}
    immutable: [spec.name]
    defaultEmpty: [spec.parameters]
    fields:
      spec.connectionGroupID: {reference: {kind: ConnectionGroup, from: status.id}}
      spec.distributionID: {reference: {kind: Distribution, from: status.id}}
      spec.enabled: {default: true}
      spec.managedCertificateRequest: {writeOnly: true}
      status.domainResults: {from: GetDistributionTenant.DistributionTenant.Domains}
    updates:
      - step: [spec.connectionGroupID, spec.customizations, spec.distributionID, spec.domains, spec.enabled,
          spec.managedCertificateRequest, spec.parameters]
        write: {before: prepareUpdate, omitEmpty: [Customizations.Certificate.Arn, Customizations.Certificate]}
        replaces: true
