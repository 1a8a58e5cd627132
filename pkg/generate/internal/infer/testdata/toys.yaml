kinds:
  API:
    # AWS spells it so
    noun: Api
    # it is what DeleteApi needs
    identity: [status.apiID]
    immutable:
      # no operation that may change the resource has a member like it
      - spec.peers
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
      - step: [spec.name, spec.spec]
        name: updateAPI
        write: UpdateApi
        # nothing says that the write leaves alone what it is not sent
        always: [spec.name, spec.spec]
  Bin:
    # it is what DeleteBin needs
    identity: [status.binURL]
    rename:
      # ACK names it so
      BinName: name
    immutable:
      # no operation that may change the resource has a member like it
      - spec.name
    fields:
      spec.name:
        # nothing in the read's reply is named like it, so drift goes unseen
        writeOnly: true
      spec.policy:
        # the create lacks it, and GetBinPolicy returns it
        from: PutBinPolicy.Policy
    # it is named for Bin
    create: CreateBin
    # it is named for Bin
    read:
      operation: GetBinAttributes
      # the error's name says that the resource is missing
      notFound: [BinDoesNotExist]
    # it is named for Bin
    delete:
      operation: DeleteBin
      input:
        # it is named for what the annotation force-delete asks
        Force: forceDelete
    # the create takes tags
    tags:
      # it is named for tags, and takes a key of this kind
      read: ListBinTags
      # it is named for tags, and takes a key of this kind
      add: TagBin
      # it is named for tags, and takes a key of this kind
      remove: UntagBin
    # each takes the identity and fields of spec; other fields are immutable
    updates:
      # SetBinAttributes takes the identity and these fields
      - {step: [spec.attributes], name: setBinAttributes, write: SetBinAttributes}
      # the setting has a write and a read of its own
      - read: GetBinPolicy
        step: [spec.policy]
        name: putBinPolicy
        write: PutBinPolicy
        delete: DeleteBinPolicy
  BinPolicy:
    # it is what DeleteBinPolicy needs
    identity: [spec.binURL]
    # it is named for BinPolicy
    create: PutBinPolicy
    # it is named for BinPolicy
    read:
      operation: GetBinPolicy
      # the error's name says that the resource is missing
      notFound: [NoSuchBinPolicy]
    # it is named for BinPolicy
    delete: DeleteBinPolicy
    # each takes the identity and fields of spec; other fields are immutable
    updates:
      # PutBinPolicy takes the identity and these fields
      - {step: [spec.policy], name: putBinPolicy, write: PutBinPolicy}
  CacheSecurityGroup:
    # it is what DeleteCacheSecurityGroup needs
    identity: [spec.identifier]
    immutable:
      # no operation that may change the resource has a member like it
      - spec.dbInstanceIdentifier
      # no operation that may change the resource has a member like it
      - spec.kmsKeyID
    fields:
      spec.kmsKeyID:
        # properties of this name refer to an AWS::KMS::Key
        reference: {kind: kms/Key, from: status.keyID}
        # it names an encryption key, which AWS reports by its ARN
        compare: key
      spec.roleARNs:
        # properties of this name refer to an AWS::IAM::Role
        reference: {kind: iam/Role}
      spec.vpcSecurityGroupIDs:
        # properties of this name refer to an AWS::EC2::SecurityGroup
        reference: {kind: ec2/SecurityGroup, from: status.id}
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
      output:
        # its name says that it holds the field
        spec.vpcSecurityGroupIDs: VpcSecurityGroups[].VpcSecurityGroupId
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
    # each takes the identity and fields of spec; other fields are immutable
    updates:
      # ModifyCacheSecurityGroup takes the identity and these fields
      - step:
          - spec.maxIdleConnectionsPercent
          - spec.password
          - spec.roleARNs
          - spec.vpcSecurityGroupIDs
        name: modifyCacheSecurityGroup
        write:
          operation: ModifyCacheSecurityGroup
          constants:
            # without it, AWS would show the change only after a maintenance window
            ApplyImmediately: true
        # nothing says that the write leaves alone what it is not sent
        always:
          - spec.maxIdleConnectionsPercent
          - spec.password
          - spec.roleARNs
          - spec.vpcSecurityGroupIDs
  Deployment:
    # it is what DeleteDeployment needs
    identity: [spec.apiID, status.deploymentID]
    immutable:
      # no operation that may change the resource has a member like it
      - spec.description
    fields:
      spec.apiID:
        # it is named for a API
        reference: {kind: API, from: status.apiID}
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
    immutable:
      # no operation that may change the resource has a member like it
      - spec.cidrBlock
    fields:
      spec.dns:
        # the create lacks it, and the read returns it
        from: ModifyNetDns.Dns
      status.dns:
        # spec has it too, and status would otherwise lose it
        from: DescribeNets.Nets[].Dns
    # it is named for Net
    create:
      operation: CreateNet
      # it is most like what the create takes, or has the resource's keys
      resource: Net
    # it is named for Net
    read:
      operation: DescribeNets
      # it is most like what the create takes, or has the resource's keys
      resource: Nets[]
      # of the service's errors, this one's name says that the resource is missing
      notFound: [NotFoundException]
    # it is named for Net
    delete: DeleteNet
    inventory:
      # its items say which resource each is
      list: {operation: DescribeNets, resource: 'Nets[]', output: {status.netID: NetId}}
    # the create takes tags
    tags:
      # it is named for tags, and takes a key of this kind
      add: CreateTags
      # it is named for tags, and takes a key of this kind
      remove: DeleteTags
    # these are not known, and count as busy: full, broken
    lifecycle:
      state: status.state
      cause: status.stateReason
      ready: [available]
      gone: [deleted]
    # each takes the identity and fields of spec; other fields are immutable
    updates:
      # ModifyNetDns takes the identity and these fields
      - {step: [spec.dns], name: modifyNetDNS, write: ModifyNetDns}
  Package:
    # it is what DeletePackage needs
    identity: [spec.name]
    # a later resource of the same name has another
    incarnation: status.createdAt
    immutable:
      # no operation that may change the resource has a member like it
      - spec.contents
      # no operation that may change the resource has a member like it
      - spec.due
      # no operation that may change the resource has a member like it
      - spec.func
      # no operation that may change the resource has a member like it
      - spec.namespace
      # no operation that may change the resource has a member like it
      - spec.seal
      # no operation that may change the resource has a member like it
      - spec.type
      # no operation that may change the resource has a member like it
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
    # each takes the identity and fields of spec; other fields are immutable
    updates:
      # UpdatePackage takes the identity and these fields
      - step: [spec.choice, spec.extra, spec.rule]
        name: updatePackage
        write: UpdatePackage
        # nothing says that the write leaves alone what it is not sent
        always: [spec.choice, spec.extra, spec.rule]
