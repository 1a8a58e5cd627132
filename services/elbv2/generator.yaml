limits:
  - {operations: [CreateLoadBalancer, SetSubnets], rate: 0.2, burst: 10}
  - {operations: [RegisterTargets, DeregisterTargets], rate: 4, burst: 20}
  - {operations: [Describe*], rate: 10, burst: 40}
  - {operations: ["*"], rate: 3, burst: 20}

awaits:
  - what: deletion protection to be switched off, by the attribute deletion_protection.enabled with the value "false"
    code: OperationNotPermitted
    messages: [deletion protection]
  - {what: the certificate, code: CertificateNotFound, messages: [CertificateNotFound]}
  - {what: the certificate to be issued, code: UnsupportedCertificate, messages: [UnsupportedCertificate]}
  - {what: the VPC's internet gateway, code: InvalidSubnet, messages: [has no internet gateway]}

members:
  TargetGroupArn: {reference: {kind: TargetGroup}}

shapes:
  AuthenticateCognitoActionConfig:
    members:
      UserPoolArn: {reference: {kind: cognitoidentityprovider/UserPool}}
      UserPoolClientId: {reference: {kind: cognitoidentityprovider/UserPoolClient, from: status.clientID}}
      UserPoolDomain: {reference: {kind: cognitoidentityprovider/UserPoolDomain, from: spec.domain}}
  AuthenticateOidcActionConfig:
    members:
      # A plain string, as in ACK.
      ClientSecret: {secret: false, sensitive: true}
  Certificate:
    members:
      CertificateArn: {reference: {kind: acm/Certificate}}
  HostHeaderConditionConfig: {members: {Values: &anyCase {compare: ignoreCase}}}
  HttpHeaderConditionConfig: {members: {HttpHeaderName: *anyCase, Values: *anyCase}}
  QueryStringKeyValuePair: {members: {Key: *anyCase, Value: *anyCase}}
  SourceIpConditionConfig: {members: {Values: {compare: cidr}}}
  MutualAuthenticationAttributes: {omit: [TrustStoreAssociationStatus]}
  SubnetMapping:
    members:
      AllocationId: {reference: {kind: ec2/ElasticIPAddress, from: status.allocationID}}
      SubnetId: {reference: {kind: ec2/Subnet, from: status.subnetID}}
  TargetDescription:
    members:
      Id:
        reference:
          kind: ec2/Instance
          from: status.instanceID
          name: instanceRef
          or:
            - {kind: lambda/Function, name: functionRef}
            - {kind: lambda/Alias, name: aliasRef}
            - {kind: LoadBalancer, name: loadBalancerRef}
  TargetGroupTuple:
    members:
      TargetGroupArn: {reference: {kind: TargetGroup}}
      # A Network Load Balancer may report none.
      Weight: {default: 1}

kinds:
  LoadBalancer:
    doc: >-
      LoadBalancer is an Application, Network or Gateway Load Balancer. Deleting it deletes its listeners and their
      rules.
    inventory:
      usual:
        spec.scheme: [internet-facing]
        spec.type: [application]
    data: none
    protects: [spec.securityGroups, spec.enforceSecurityGroupInboundRulesOnPrivateLinkTraffic]
    connection: {details: {host: status.dnsName, hostedZoneID: status.canonicalHostedZoneID}}
    incarnation: arn
    create: {operation: Create<noun>, hook: confirmCreate, before: createInSubnets}
    read: {after: readSubnets, covers: [spec.subnets, spec.subnetMappings]}
    lifecycle:
      state: status.state.code
      cause: status.state.reason
      ready: [active, active_impaired]
      failed: [failed]
    fields:
      spec.attributes:
        doc: Attributes to enforce. One that was never listed is left alone, and one that is removed is reset.
      spec.enablePrefixForIPv6SourceNAT: {default: "off"}
      spec.ipAddressType: {default: ipv4}
      spec.securityGroups: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      spec.subnetMappings[].sourceNATIPv6Prefix: {equal: samePrefix}
      spec.subnets: {reference: {kind: ec2/Subnet, from: status.subnetID}}
      status.enforceSecurityGroupInboundRulesOnPrivateLinkTraffic:
        from: DescribeLoadBalancers.LoadBalancers[].EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic
    updates:
      - collection: spec.attributes
        key: [key]
        read: {operation: DescribeLoadBalancerAttributes, after: hideUsualAttributes}
        add: &setAttributes {operation: ModifyLoadBalancerAttributes, hook: addRelatedAttributes}
        change: *setAttributes
        remove: {operation: ModifyLoadBalancerAttributes, hook: resetAttributes}
        batch: 10
        # A bucket that refuses the logs must not hold up deletion protection.
        separable: true
        shared: always
        keep: {key: deletion_protection.enabled}
        whileDeleting: true
      - step: [spec.securityGroups, spec.enforceSecurityGroupInboundRulesOnPrivateLinkTraffic]
        write: SetSecurityGroups
      - step: [spec.subnets, spec.subnetMappings, spec.enablePrefixForIPv6SourceNAT]
        write: {operation: SetSubnets, before: moveToSubnets}
        always: [spec.subnets, spec.subnetMappings]
      - step: [spec.ipamPools]
        write: ModifyIpPools
        delete: {operation: ModifyIpPools, constants: {RemoveIpamPools: [ipv4]}}

  TargetGroup:
    doc: TargetGroup is a set of targets to which a load balancer forwards. Deleting it leaves the targets running.
    inventory:
      usual:
        spec.healthCheckEnabled: [true]
        spec.healthCheckIntervalSeconds: [30]
        spec.healthCheckPath: [/]
        spec.healthCheckPort: [traffic-port]
        spec.healthyThresholdCount: [5]
        spec.unhealthyThresholdCount: [2]
        spec.ipAddressType: [ipv4]
        spec.protocolVersion: [HTTP1]
        spec.targetType: [instance]
    data: none
    protects: []
    connection: {details: {name: spec.name}}
    incarnation: arn
    normalize: fillTargetPorts
    create: {operation: Create<noun>, hook: confirmCreate}
    immutable: [spec.port, spec.protocol, spec.quicCidEncryptionEnabled, spec.targetControlPort]
    fields:
      spec.attributes:
        doc: Attributes to enforce. One that was never listed is left alone, and one that is removed is reset.
      spec.targets:
        doc: >-
          All the targets. Leave it out where ECS, an Auto Scaling group or the AWS Load Balancer Controller registers
          them.
      spec.vpcID: {reference: {kind: ec2/VPC, from: status.vpcID}}
    updates:
      # The defaults depend on the type of the group, so the hook fills in what was removed.
      - &healthCheck
        step: [spec.healthCheckEnabled, spec.healthCheckPath, spec.healthCheckPort, spec.healthCheckProtocol, spec.matcher]
        name: healthCheck
        write: {before: resetHealthCheck}
        replaces: true
        together: true
      - {<<: *healthCheck, name: healthTiming, step: [spec.healthCheckIntervalSeconds, spec.healthCheckTimeoutSeconds]}
      - {<<: *healthCheck, name: healthThresholds, step: [spec.healthyThresholdCount, spec.unhealthyThresholdCount]}
      - collection: spec.attributes
        key: [key]
        read: {operation: DescribeTargetGroupAttributes, after: hideUsualAttributes}
        add: &setGroupAttributes {operation: ModifyTargetGroupAttributes, hook: addRelatedAttributes}
        change: *setGroupAttributes
        remove: {operation: ModifyTargetGroupAttributes, hook: resetAttributes}
        batch: 30
        separable: true
        shared: always
      - collection: spec.targets
        key: [id, port]
        read: {operation: DescribeTargetHealth, after: readTargets}
        add: {operation: RegisterTargets, before: needPort}
        remove: DeregisterTargets
        batch: 100
        shared: unlessListed

  Listener:
    doc: Listener takes the connections on one port of a load balancer. Deleting it deletes its rules.
    inventory:
      list: {input: {LoadBalancerArn: spec.loadBalancerARN}, notFound: [LoadBalancerNotFoundException]}
    data: none
    protects: [spec.certificates, spec.mutualAuthentication, spec.sslPolicy]
    # CreateListener answers with a listener that exists already, so the port is looked at first.
    foundBy: [spec.loadBalancerARN, spec.port]
    unique: [spec.loadBalancerARN, spec.port]
    normalize: normalize
    create:
      operation: Create<noun>
      input: &default {Certificates: spec.certificates}
      hook: confirmCreate
      before: prepareCreate
    find:
      hook: findByPort
      notFound: &noListener [ListenerNotFoundException, LoadBalancerNotFoundException]
    read: {after: readAsWritten, notFound: *noListener}
    fields:
      spec.additionalCertificates:
        from: AddListenerCertificates.Certificates
        doc: The certificates besides the default one, of which a client gets the one for the name that it asks for.
      spec.alpnPolicy: {default: [None]}
      spec.defaultActions[].authenticateOIDCConfig.clientSecret: &unread {writeOnly: true}
      spec.defaultActions[].authenticateOIDCConfig.useExistingClientSecret: *unread
      spec.defaultActions[].forwardConfig.targetGroupStickinessConfig.durationSeconds: &sticky {enabledBy: enabled}
      spec.loadBalancerARN: {reference: {kind: LoadBalancer}}
      spec.mutualAuthentication: {atomic: true, default: {mode: "off"}}
    updates:
      - step: [spec.alpnPolicy, spec.certificates, spec.defaultActions, spec.mutualAuthentication, spec.port,
          spec.protocol, spec.sslPolicy]
        name: settings
        write: {input: *default, before: prepareUpdate}
        separable: true
        inseparable: [[spec.certificates, spec.mutualAuthentication, spec.port, spec.protocol, spec.sslPolicy]]
      - collection: spec.additionalCertificates
        read: {operation: DescribeListenerCertificates, after: readAdditionalCertificates}
        add: AddListenerCertificates
        remove: RemoveListenerCertificates
        separable: true

  Rule:
    doc: Rule says what a listener does with the requests that meet its conditions.
    inventory:
      list:
        input: {ListenerArn: spec.listenerARN}
        notFound: [ListenerNotFoundException, LoadBalancerNotFoundException]
      # It is the listener's default actions.
      skip: [{member: IsDefault, ignored: true}]
    data: none
    protects: []
    unique: [spec.listenerARN, spec.priority]
    normalize: normalize
    create: {operation: Create<noun>, hook: confirmCreate, before: prepareCreate}
    find: {hook: findByOwnerOrPriority, notFound: *noListener}
    read:
      after: readAsWritten
      covers: [spec.listenerARN, spec.priority]
      notFound: [RuleNotFoundException, ListenerNotFoundException, LoadBalancerNotFoundException]
    fields:
      spec.actions[].authenticateOIDCConfig.clientSecret: *unread
      spec.actions[].authenticateOIDCConfig.useExistingClientSecret: *unread
      spec.actions[].forwardConfig.targetGroupStickinessConfig.durationSeconds: *sticky
      spec.listenerARN: {reference: {kind: Listener}}
    updates:
      - step: [spec.actions, spec.conditions]
        write: {before: prepareUpdate}
        inseparable: [[spec.actions, spec.conditions]]
      - step: [spec.transforms]
        delete: {operation: ModifyRule, constants: {ResetTransforms: true}}
      - step: [spec.priority]
        write:
          operation: SetRulePriorities
          hook: takeTurns
          input: {"RulePriorities[0].Priority": spec.priority, "RulePriorities[0].RuleArn": arn}
