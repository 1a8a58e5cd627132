limits:
  - {operations: ["*"], rate: 5, burst: 5}

awaits:
  - {what: the alias's target, code: InvalidChangeBatch, messages: [but that target was not found]}
  - what: another record of this name to go
    code: InvalidChangeBatch
    messages: [conflicts with other records, a conflicting RRSet, set exists with the same name and type,
      other RRSets exist, "type and region already exists"]

kinds:
  HostedZone:
    doc: HostedZone is a Route 53 zone, which holds the DNS records of a domain.
    inventory:
      skip: &linked [{member: LinkedService.ServicePrincipal, managedBy: "${value}"}]
      usual: {spec.hostedZoneConfig.privateZone: [false]}
    # AWS refuses the delete while the zone has records.
    data: untilEmptied
    protects: [spec.vpcs]
    connection: {details: {id: status.zoneID, name: spec.name}}
    rename: {Config: hostedZoneConfig, VPCs: vpcs}
    # ChangeInfo and Location are of the create alone. The rest needs operations that this kind does not call.
    omit: [ChangeGuardrails, ChangeInfo, EnablePublicDNSFallback, Features, Location]
    create: {operation: CreateHostedZone, input: {CallerReference: token}, before: prepareCreate, covers: [owner, spec.vpcs]}
    find: {hook: findByOwner}
    read:
      operation: GetHostedZone
      output: {status.config: Config}
      hook: completeRead
      covers: [arn, spec.delegationSetID, spec.vpc, status.vpcID, status.zoneID]
    delete: {operation: DeleteHostedZone, hook: emptyIfForced}
    tags:
      read:
        constants: {ResourceType: hostedzone}
        trimPrefix: {ResourceId: /hostedzone/}
        output: {tags: ResourceTagSet.Tags}
      add: &zoneTags
        operation: ChangeTagsForResource
        constants: {ResourceType: hostedzone}
        trimPrefix: {ResourceId: /hostedzone/}
        hook: tenAtATime
      remove: *zoneTags
    immutable: [spec.delegationSetID, spec.hostedZoneConfig.privateZone, spec.name]
    fields:
      spec.delegationSetID: {compare: id}
      spec.hostedZoneConfig.comment: {default: ""}
      spec.name: {equal: sameName}
      spec.vpc:
        doc: >-
          A VPC that the zone answers in, which makes it private. Other associations are left alone; vpcs lists all.
          vpcRegion defaults to the object's region.
      spec.vpcs:
        from: AssociateVPCWithHostedZone.VPC
        as: list
        doc: All the VPCs that the zone answers in, which makes it private. vpcRegion defaults to the object's region.
      status.callerReference: {from: GetHostedZone.HostedZone.CallerReference}
      status.config: {from: GetHostedZone.HostedZone.Config}
      status.vpcID: {type: string, doc: "The VPC that spec.vpc last stood for, which is given up when that names another."}
      status.zoneID: {type: string, doc: "The id without /hostedzone/, as other services take it."}
    normalize: listVPCToo
    updates:
      - step: [spec.hostedZoneConfig]
        write: {operation: UpdateHostedZoneComment, input: {Comment: spec.hostedZoneConfig.comment}}
      - collection: spec.vpcs
        key: [vpcID]
        add: {operation: AssociateVPCWithHostedZone, input: {HostedZoneId: status.id, VPC: item}, before: locateVPC}
        remove:
          operation: DisassociateVPCFromHostedZone
          input: {HostedZoneId: status.id, VPC: item}
          notFound: [VPCAssociationNotFound]
      - step: [spec.vpc]
        needs: [spec.vpcs]
        write: {hook: moveToVPC}

  HealthCheck:
    doc: HealthCheck is a Route 53 health check, by which a record is served or left out.
    inventory:
      skip: *linked
      usual:
        spec.healthCheckConfig.measureLatency: [false]
        spec.healthCheckConfig.requestInterval: [30]
    data: none
    protects: []
    connection: {details: {id: status.id}}
    arn: arn:${partition}:route53:::healthcheck/${status.id}
    omit: [Location]
    create:
      operation: CreateHealthCheck
      input: {CallerReference: token}
      omitEmpty: [HealthCheckConfig.Regions]
      before: prepareCreate
      covers: [owner]
    find: {hook: findByOwner}
    read: {after: dropUsualRegions}
    tags:
      add: &checkTags {operation: ChangeTagsForResource, constants: {ResourceType: healthcheck}, hook: tenAtATime}
      remove: *checkTags
    immutable: [spec.healthCheckConfig.measureLatency, spec.healthCheckConfig.requestInterval,
      spec.healthCheckConfig.routingControlARN, spec.healthCheckConfig.type]
    defaultEmpty: [spec.healthCheckConfig.childHealthChecks, spec.healthCheckConfig.disabled,
      spec.healthCheckConfig.inverted, spec.healthCheckConfig.regions, spec.healthCheckConfig.resourcePath]
    fields:
      spec.healthCheckConfig.failureThreshold: {default: 3}
      spec.healthCheckConfig.fullyQualifiedDomainName: {compare: dnsName, default: ""}
      spec.healthCheckConfig.insufficientDataHealthStatus: {default: LastKnownStatus}
      # AWS wants both members in each write.
      spec.healthCheckConfig.alarmIdentifier: {atomic: true}
      spec.healthCheckConfig.ipAddress: {equal: sameAddress}
      status.callerReference: {from: GetHealthCheck.HealthCheck.CallerReference}
    updates:
      # Each type of check refuses the settings of the others.
      - step: [spec.healthCheckConfig]
        onlyChanged: true
        write:
          before: resetEmpties
          input:
            AlarmIdentifier: spec.healthCheckConfig.alarmIdentifier
            ChildHealthChecks: spec.healthCheckConfig.childHealthChecks
            Disabled: spec.healthCheckConfig.disabled
            EnableSNI: spec.healthCheckConfig.enableSNI
            FailureThreshold: spec.healthCheckConfig.failureThreshold
            FullyQualifiedDomainName: spec.healthCheckConfig.fullyQualifiedDomainName
            HealthThreshold: spec.healthCheckConfig.healthThreshold
            IPAddress: spec.healthCheckConfig.ipAddress
            InsufficientDataHealthStatus: spec.healthCheckConfig.insufficientDataHealthStatus
            Inverted: spec.healthCheckConfig.inverted
            Port: spec.healthCheckConfig.port
            Regions: spec.healthCheckConfig.regions
            ResourcePath: spec.healthCheckConfig.resourcePath
            SearchString: spec.healthCheckConfig.searchString

  RecordSet:
    doc: RecordSet is the DNS records of one name and type in a Route 53 zone.
    inventory: {list: {hook: listEveryRecordSet}}
    data: none
    protects: []
    connection: {details: {host: status.fqdn}}
    identity: [spec.hostedZoneID, spec.name, spec.recordType, spec.setIdentifier]
    # It tells that two spellings of a name are one.
    incarnation: status.fqdn
    tags: {none: true}
    create:
      operation: ChangeResourceRecordSets
      input: &change
        ChangeBatch.Changes[0].ResourceRecordSet.AZAffinity: spec.azAffinity
        ChangeBatch.Changes[0].ResourceRecordSet.AliasTarget: spec.aliasTarget
        ChangeBatch.Changes[0].ResourceRecordSet.CidrRoutingConfig: spec.cidrRoutingConfig
        ChangeBatch.Changes[0].ResourceRecordSet.Failover: spec.failover
        ChangeBatch.Changes[0].ResourceRecordSet.GeoLocation: spec.geoLocation
        ChangeBatch.Changes[0].ResourceRecordSet.GeoProximityLocation: spec.geoProximityLocation
        ChangeBatch.Changes[0].ResourceRecordSet.HealthCheckId: spec.healthCheckID
        ChangeBatch.Changes[0].ResourceRecordSet.MultiValueAnswer: spec.multiValueAnswer
        ChangeBatch.Changes[0].ResourceRecordSet.Name: spec.name
        ChangeBatch.Changes[0].ResourceRecordSet.Region: spec.region
        ChangeBatch.Changes[0].ResourceRecordSet.ResourceRecords: spec.resourceRecords
        ChangeBatch.Changes[0].ResourceRecordSet.SetIdentifier: spec.setIdentifier
        ChangeBatch.Changes[0].ResourceRecordSet.TTL: spec.ttl
        ChangeBatch.Changes[0].ResourceRecordSet.Type: spec.recordType
        ChangeBatch.Changes[0].ResourceRecordSet.Weight: spec.weight
      constants: {"ChangeBatch.Changes[0].Action": CREATE}
      output: {status.change: ChangeInfo}
      hook: withFullName
      before: completeChange
    read:
      hook: readRecordSet
      notFound: [NoSuchHostedZone]
      covers: [spec.aliasTarget, spec.azAffinity, spec.cidrRoutingConfig, spec.failover, spec.geoLocation,
        spec.geoProximityLocation, spec.healthCheckID, spec.multiValueAnswer, spec.region, spec.resourceRecords,
        spec.ttl, spec.weight]
    delete: {hook: deleteAsItIs}
    omit: [ChangeBatch, ChangeInfo]
    task:
      id: status.change.id
      state: status.change.status
      running: [PENDING]
      read:
        operation: GetChange
        input: {Id: status.change.id}
        output: {status.change: ChangeInfo}
        notFound: [NoSuchChange]
    fields:
      spec.aliasTarget: {from: "ListResourceRecordSets.ResourceRecordSets[].AliasTarget"}
      spec.aliasTarget.dnsName: {equal: sameName}
      spec.aliasTarget.evaluateTargetHealth: {default: false}
      spec.aliasTarget.hostedZoneID: {compare: id}
      spec.azAffinity: {from: "ListResourceRecordSets.ResourceRecordSets[].AZAffinity"}
      spec.cidrRoutingConfig: {from: "ListResourceRecordSets.ResourceRecordSets[].CidrRoutingConfig"}
      spec.failover: {from: "ListResourceRecordSets.ResourceRecordSets[].Failover"}
      spec.geoLocation: {from: "ListResourceRecordSets.ResourceRecordSets[].GeoLocation", atomic: true}
      spec.geoProximityLocation: {from: "ListResourceRecordSets.ResourceRecordSets[].GeoProximityLocation", atomic: true}
      spec.healthCheckID:
        from: "ListResourceRecordSets.ResourceRecordSets[].HealthCheckId"
        reference: {kind: HealthCheck, from: status.id}
      spec.hostedZoneID: {compare: id, reference: {kind: HostedZone, from: status.id}}
      spec.multiValueAnswer: {from: "ListResourceRecordSets.ResourceRecordSets[].MultiValueAnswer", default: false}
      spec.name:
        from: "ListResourceRecordSets.ResourceRecordSets[].Name"
        doc: >-
          The name within the zone, such as www or *.apps, or in full, such as www.example.com. with or without the last
          dot. Leave it out for the zone's own name.
        required: false
        default: ""
        equal: sameName
      spec.recordType: {from: "ListResourceRecordSets.ResourceRecordSets[].Type", required: true}
      spec.region: {from: "ListResourceRecordSets.ResourceRecordSets[].Region"}
      spec.resourceRecords: {from: "ListResourceRecordSets.ResourceRecordSets[].ResourceRecords"}
      spec.setIdentifier: {from: "ListResourceRecordSets.ResourceRecordSets[].SetIdentifier", default: ""}
      spec.ttl: {from: "ListResourceRecordSets.ResourceRecordSets[].TTL"}
      spec.weight: {from: "ListResourceRecordSets.ResourceRecordSets[].Weight"}
      status.change: {from: GetChange.ChangeInfo, doc: The last change that was sent.}
      status.fqdn: {type: string, doc: "The full name, without the last dot."}
      status.id: {from: GetChange.ChangeInfo.Id, doc: The id of the last change.}
      status.status: {from: GetChange.ChangeInfo.Status}
      status.submittedAt: {from: GetChange.ChangeInfo.SubmittedAt}
    updates:
      # An update follows a read that has shown the record to be this object's.
      - step: [spec.aliasTarget, spec.azAffinity, spec.cidrRoutingConfig, spec.failover, spec.geoLocation,
          spec.geoProximityLocation, spec.healthCheckID, spec.multiValueAnswer, spec.region, spec.resourceRecords,
          spec.ttl, spec.weight]
        name: record
        replaces: true
        write:
          operation: ChangeResourceRecordSets
          input: *change
          constants: {"ChangeBatch.Changes[0].Action": UPSERT}
          hook: withFullName
          before: completeChange

shapes:
  HealthCheckConfig:
    # A source is a resource of its own, which no kind makes.
    omit: [EndpointType, HealthCheckSourceId]
    members:
      ChildHealthChecks: {reference: {kind: HealthCheck, from: status.id}}
  AliasTarget:
    members:
      DNSName:
        reference:
          kind: elbv2/LoadBalancer
          from: status.dnsName
          name: loadBalancerRef
          or: [{kind: cloudfront/Distribution, from: status.domainName, name: distributionRef}]
      HostedZoneId:
        reference:
          kind: HostedZone
          from: status.zoneID
          or: [{kind: elbv2/LoadBalancer, from: status.canonicalHostedZoneID, name: loadBalancerZoneRef}]
  AlarmIdentifier:
    members:
      Name: {reference: {kind: cloudwatch/MetricAlarm, from: spec.name, name: alarmRef}}
  HostedZoneConfig: {omit: [HostedZoneTier]}
  VPC:
    members:
      VPCId: {reference: {kind: ec2/VPC, from: status.vpcID}}
