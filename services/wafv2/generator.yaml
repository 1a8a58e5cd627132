limits:
  - {operations: [AssociateWebACL, DisassociateWebACL], rate: 0.5, burst: 2, each: true}
  - {operations: [GetWebACLForResource, ListResourcesForWebACL], rate: 1, burst: 5, each: true}
  - {operations: [Get*, List*], rate: 5, burst: 10, each: true}
  - {operations: [Create*, Put*, Update*], rate: 1, burst: 5, each: true}

awaits:
  - {what: a new resource to spread through WAF, code: WAFUnavailableEntityException, messages: [WAF]}
  - {what: a resource that spec names, code: WAFNonexistentItemException, messages: [WAF]}
  - {what: whatever uses it to let go, code: WAFAssociatedItemException, messages: [WAF]}
  - {what: WAF's service-linked role, code: WAFServiceLinkedRoleErrorException, messages: [WAF]}

shapes:
  All: &empty {map: true}
  AllQueryArguments: *empty
  Method: *empty
  NoneAction: *empty
  QueryString: *empty
  RateLimitForwardedIP: *empty
  RateLimitHTTPMethod: *empty
  RateLimitIP: *empty
  UriPath: *empty
  IPSetReferenceStatement: {members: {ARN: {reference: {kind: IPSet, name: ipSetRef}}}}
  RuleGroupReferenceStatement: {members: {ARN: {reference: {kind: RuleGroup, name: ruleGroupRef}}}}
  LoggingConfiguration:
    members:
      LogDestinationConfigs:
        reference:
          kind: cloudwatchlogs/LogGroup
          name: logGroupRefs
          from: status.logGroupARN
          or: [{kind: s3/Bucket, name: bucketRefs}]
      LogScope: {default: CUSTOMER}
      LogType: {default: WAF_LOGS}
  RateBasedStatementCustomKey: {members: {IP: {name: iP}}}
  SingleHeader: &anyCase {members: {Name: {compare: ignoreCase}}}
  SingleQueryArgument: *anyCase

kinds:
  IPSet:
    doc: IPSet is a list of address blocks that the rules of AWS WAF can match.
    inventory: &eachScope
      # Only one region has the scope CLOUDFRONT.
      list: &scoped {notFound: [WAFInvalidParameterException]}
      skip: &managed [{member: Name, is: ["FMManaged*"], managedBy: Firewall Manager}]
    data: none
    protects: []
    connection: &connection {details: {id: status.id, name: spec.name}}
    identity: &named [spec.name, spec.scope]
    incarnation: status.id
    normalize: normalize
    find: {operation: ListIPSets, hook: explainScope}
    fields:
      spec.addresses: {compare: cidr}
    updates:
      - {step: [spec.addresses, spec.description], replaces: true}

  RuleGroup:
    doc: RuleGroup is a set of AWS WAF rules that web ACLs can share.
    inventory: *eachScope
    data: none
    protects: [spec.rules]
    connection: *connection
    identity: *named
    incarnation: status.id
    normalize: normalize
    create: {operation: Create<noun>, hook: checkReferences}
    find: {operation: ListRuleGroups, hook: explainScope}
    read: {input: {Id: status.id}, after: compareRules}
    updates:
      - {step: [spec.rules], rest: true, write: {operation: UpdateRuleGroup, hook: checkReferences}, replaces: true}

  WebACL:
    doc: WebACL is an AWS WAF firewall. It protects the resources that are associated with it.
    inventory:
      list: *scoped
      skip: *managed
      usual:
        spec.onSourceDDoSProtectionConfig.albLowReputationMode: [ACTIVE_UNDER_DDOS]
    data: none
    protects: [spec.dataProtectionConfig, spec.loggingConfiguration.redactedFields, spec.onSourceDDoSProtectionConfig,
      spec.rules]
    connection: *connection
    identity: *named
    incarnation: status.id
    normalize: normalize
    create: {operation: Create<noun>, hook: checkReferences}
    find: {operation: ListWebACLs, hook: explainScope}
    read: {input: {Id: status.id}, after: compareRules}
    # Firewall Manager's own, and a third of the CRD.
    omit: [PreProcessFirewallManagerRuleGroups, PostProcessFirewallManagerRuleGroups]
    immutable: [spec.applicationConfig]
    fields:
      spec.defaultAction: {atomic: true}
      spec.loggingConfiguration:
        doc: Where and what the web ACL logs. Its resourceARN and managedByFirewallManager are ignored.
        switch: true
      spec.rules[].statement.managedRuleGroupStatement.version: {omittedIsNone: true}
      status.shieldMitigation:
        type: boolean
        doc: Whether Shield Advanced has added a rule, which is kept though spec does not list it.
    updates:
      - step: [spec.rules]
        rest: true
        write: {operation: UpdateWebACL, hook: keepShieldRules}
        replaces: true
      - step: [spec.loggingConfiguration]
        deleteWhenEmpty: true
        read:
          operation: GetLoggingConfiguration
          input: {ResourceArn: arn, LogScope: spec.loggingConfiguration.logScope}
          notFound: &nothing [WAFNonexistentItemException]
        write: {operation: PutLoggingConfiguration, before: logOwnTraffic}
        delete: {operation: DeleteLoggingConfiguration, input: {ResourceArn: arn}, notFound: *nothing}

  WebACLAssociation:
    doc: >-
      WebACLAssociation puts a load balancer, a user pool or another regional resource behind a web ACL. Deleting it
      leaves the resource unprotected.
    inventory: {list: {hook: listAssociations}}
    data: none
    protects: []
    # With the web ACL in the identity, another's association is never taken for this one.
    identity: [spec.resourceARN, spec.webACLARN]
    annotations: {replace-web-acl: string}
    create: {operation: AssociateWebACL, hook: spareOtherWebACL}
    read: {hook: readAssociation, covers: [spec.resourceARN, spec.webACLARN], notFound: *nothing}
    delete: {hook: disassociateOwn, notFound: *nothing}
    tags: {none: true}
    fields:
      spec.resourceARN:
        reference:
          kind: elbv2/LoadBalancer
          name: loadBalancerRef
          needsReady: true
          or: [{kind: cognitoidentityprovider/UserPool, name: userPoolRef}]
      spec.webACLARN: {reference: {kind: WebACL}}
