kinds:
  API:
    # AWS spells it so
    noun: Api
    # it is what DeleteApi needs
    identity: [status.apiID]
    immutable: [spec.peers]
    # it is named for Api
    create: CreateApi
    # it is named for Api
    read:
      operation: GetApi
      # of the service's errors, this one's name says that the resource is missing
      notFound: [NotFoundException]
    # it is named for Api
    delete: DeleteApi
    # the create takes tags
    tags:
      # it is named for tags, and takes a key of this kind
      add: TagResource
      # it is named for tags, and takes a key of this kind
      remove: UntagResource
    # each takes the identity and fields of spec; other fields are immutable
    updates:
      # UpdateApi takes the identity and these fields
      - # generator.yaml lists the operation under partial
        separable: true
        step: [spec.name, spec.spec]
        name: updateAPI
        write: UpdateApi
  Bin:
    doc: Bin holds toys.
    identity: [spec.name]
    # a later resource of the same name has another
    incarnation: status.createdTimestamp
    consistency: 1m30s
    rename: {BinName: name}
    omit: [All]
    attributes: {member: Attributes, status: [CreatedTimestamp, BinArn]}
    immutable: [spec.sealed]
    fields:
      spec.capacity: {holds: integer, default: 10}
      spec.grants: {from: AttachBinGrant.GrantArn, as: list}
      spec.mood: {type: string, doc: A setting that only hooks know., equal: sameMood}
      spec.notes: {from: PutBinNote.Text, as: map}
      spec.policy: {from: PutBinPolicy.Policy, compare: policy}
      spec.sealed: {holds: boolean}
      status.bytes: {from: GetBinUsage.Bytes}
    data: untilEmptied
    protects: [spec.capacity, spec.policy]
    normalize: trimPolicy
    # it is named for Bin
    create: {operation: CreateBin, before: checkName}
    find:
      operation: GetBinUrl
      # of the service's errors, this one's name says that the resource is missing
      notFound: [BinDoesNotExist]
    # it is named for Bin
    read:
      operation: GetBinAttributes
      constants: {AttributeNames: ["All"]}
      # the error's name says that the resource is missing
      notFound: [BinDoesNotExist]
      after: noteAttributes
    delete: {operation: DeleteBin, input: {Force: forceDelete}, hook: emptyFirst}
    tags:
      also: spec.tagging.tagSet
      # it is named for tags, and takes a key of this kind
      read: ListBinTags
      # it is named for tags, and takes a key of this kind
      add: TagBin
      # it is named for tags, and takes a key of this kind
      remove: UntagBin
    updates:
      - read: GetBinPolicy
        step: [spec.policy]
        write: PutBinPolicy
        delete: DeleteBinPolicy
      - read: ListBinGrants
        collection: spec.grants
        add: AttachBinGrant
        remove: DetachBinGrant
        grantsAccess: true
        drain: all
      - read: {operation: ListBinNotes, output: {spec.notes: Notes}}
        needs: [spec.policy, spec.grants]
        separable: true
        collection: spec.notes
        add: {operation: PutBinNote, input: {Text: value, Title: key}}
        change: {operation: PutBinNote, input: {Text: value, Title: key}}
        remove: {operation: DeleteBinNote, input: {Title: key}}
        ignoreKeyCase: true
      - {read: {hook: readMood}, step: [spec.mood], write: {hook: writeMood}}
      - {read: GetBinUsage}
      # SetBinAttributes takes the identity and these fields
      - {step: [spec.capacity], name: setBinAttributes, write: SetBinAttributes}
  CacheSecurityGroup:
    # it is what DeleteCacheSecurityGroup needs
    identity: [spec.identifier]
    immutable: [spec.dbInstanceIdentifier, spec.kmsKeyID]
    fields:
      spec.kmsKeyID: {compare: ignoreCase}
      spec.password: {writeOnly: true}
      spec.roleARNs: {reference: {kind: iam/Role, needsReady: true}, ordered: true}
    # it is named for CacheSecurityGroup
    create:
      operation: CreateCacheSecurityGroup
      # it is most like what the create takes, or has the resource's keys
      resource: CacheSecurityGroup
    # it is named for CacheSecurityGroup
    read:
      operation: DescribeCacheSecurityGroups
      # it is most like what the create takes, or has the resource's keys
      resource: CacheSecurityGroups[]
      output: {spec.vpcSecurityGroupIDs: 'VpcSecurityGroups[].VpcSecurityGroupId'}
      # the error's name says that the resource is missing
      notFound: [CacheSecurityGroupNotFoundFault]
    # it is named for CacheSecurityGroup
    delete: DeleteCacheSecurityGroup
    inventory:
      # its items say which resource each is
      list:
        operation: DescribeCacheSecurityGroups
        resource: CacheSecurityGroups[]
        output: {spec.identifier: Identifier}
    # the create takes tags
    tags:
      # it is named for tags, and takes a key of this kind
      read: ListCacheSecurityGroupTags
      # it is named for tags, and takes a key of this kind
      add: TagCacheSecurityGroup
      # it is named for tags, and takes a key of this kind
      remove: UntagCacheSecurityGroup
    # the names of the states say so; they come from the service's waiters
    lifecycle:
      state: status.status
      ready: [available]
      failed: [failed]
      deleting: [deleting]
    updates:
      - step:
          - spec.maxIdleConnectionsPercent
          - spec.password
          - spec.roleARNs
          - spec.vpcSecurityGroupIDs
        write: {operation: ModifyCacheSecurityGroup, constants: {ApplyImmediately: true}}
        always: [spec.roleARNs]
  Deployment:
    # it is what DeleteDeployment needs
    identity: [spec.apiID, status.deploymentID]
    immutable: [spec.description]
    fields: {spec.apiID: {reference: {kind: API, from: status.apiID}}}
    data: none
    protects: []
    # it is named for Deployment
    create: CreateDeployment
    # it is named for Deployment
    read:
      operation: GetDeployment
      # of the service's errors, this one's name says that the resource is missing
      notFound: [NotFoundException]
    # it is named for Deployment
    delete: DeleteDeployment
    # the names of the states say so; they come from its enum
    lifecycle:
      state: status.deploymentStatus
      ready: [ACTIVE]
      failed: [CREATE_FAILED]
      deleting: [DELETING]
  Net:
    # it is what DeleteNet needs
    identity: [status.netID]
    arn: arn:${partition}:toys:${region}:${account}:net/${status.netID}
    omit: [Dns]
    immutable: [spec.cidrBlock]
    fields:
      spec.cidrBlock: {compare: cidr}
      spec.dns: {type: boolean, doc: Whether names resolve., default: true}
      spec.routes: {from: AddRoutes.Routes}
    # it is named for Net
    create:
      operation: CreateNet
      # it is most like what the create takes, or has the resource's keys
      resource: Net
    find:
      operation: DescribeNets
      filters: {'tag:services.k8s.aws:owner': owner}
      # it is most like what the create takes, or has the resource's keys
      resource: Nets[]
      # of the service's errors, this one's name says that the resource is missing
      notFound: [NotFoundException]
    # it is named for Net
    read:
      operation: DescribeNets
      # it is most like what the create takes, or has the resource's keys
      resource: Nets[]
      notFound: [InvalidNetID.NotFound]
    # it is named for Net
    delete: DeleteNet
    inventory:
      # its items say which resource each is
      list: {operation: DescribeNets, resource: 'Nets[]', output: {status.netID: NetId}}
    tags: {add: CreateTags, remove: DeleteTags}
    lifecycle:
      # it is named as a state is
      state: status.state
      cause: status.stateReason
      # their names say so
      ready: [available]
      failed: [broken]
      # their names say so
      gone: [deleted]
      scheduled: [broken]
      restore: {operation: ModifyNetDns, constants: {Dns.Value: true}}
      oneAtATime: true
    updates:
      - read: {operation: DescribeNets, resource: 'Nets[]', output: {spec.dns: Dns.Value}}
        step: [spec.dns]
        write: {operation: ModifyNetDns, input: {Dns.Value: spec.dns}}
      - during: [full]
        collection: spec.routes
        key: [destination]
        add: AddRoutes
        change: ReplaceRoutes
        remove: RemoveRoutes
        batch: 20
        removeFirst: true
        keep: {origin: local}
        drain: cycles
  Package:
    # it is what DeletePackage needs
    identity: [spec.name]
    # a later resource of the same name has another
    incarnation: status.createdAt
    immutable:
      - spec.contents
      - spec.due
      - spec.func
      - spec.namespace
      - spec.seal
      - spec.type
      - spec.weight
    # it is named for Package
    create: CreatePackage
    # it is named for Package
    read:
      operation: GetPackage
      # of the service's errors, this one's name says that the resource is missing
      notFound: [NotFoundException]
    # it is named for Package
    delete: DeletePackage
    updates:
      - rest: true
        # it is named for Package
        write: UpdatePackage
        inseparable: [[spec.choice, spec.extra]]
shapes:
  Route:
    name: NetRoute
    members: {GatewayId: {reference: {kind: Net, from: status.netID}}}
partial: [UpdateApi]
