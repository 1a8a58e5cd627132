kinds:
  Key:
    doc: >-
      Key is an AWS KMS key. Deleting it retains the key, unless the deletion policy is delete: then the key stops
      working at once, and after its waiting period whatever it encrypted is lost.
    inventory:
      list: {after: judgeKey}
      usual:
        spec.keySpec: [SYMMETRIC_DEFAULT]
        spec.keyUsage: [ENCRYPT_DECRYPT]
        spec.origin: [AWS_KMS]
        spec.policy:
          - >-
            {"Version":"2012-10-17","Id":"key-default-1","Statement":[{"Sid":"Enable IAM User Permissions",
            "Effect":"Allow","Principal":{"AWS":"arn:${partition}:iam::${account}:root"},"Action":"kms:*","Resource":"*"}]}
    data: elsewhere
    # A removed policy stays without being listed, since a key cannot be without one.
    protects: [spec.enableKeyRotation, spec.rotationPeriodInDays]
    connection: {details: {id: status.keyID}}
    # The deprecated name of KeySpec.
    omit: [CustomerMasterKeySpec]
    find: {hook: findByOwnerTag}
    read:
      output: {spec.xksKeyID: XksKeyConfiguration.Id}
      after: explainState
    annotations: {pending-window-in-days: string}
    normalize: keepPolicyIfEmpty
    delete: {operation: ScheduleKeyDeletion, before: setWaitingPeriod}
    lifecycle:
      ready: [Enabled]
      failed: [Disabled, PendingDeletion, PendingReplicaDeletion]
      scheduled: [PendingDeletion, PendingReplicaDeletion]
      restore: {hook: cancelAndEnable}
      cause: status.keyStateMessage
    immutable: [spec.customKeyStoreID, spec.keySpec, spec.keyUsage, spec.multiRegion, spec.origin, spec.xksKeyID]
    defaultEmpty: [spec.description, spec.multiRegion]
    fields:
      spec.bypassPolicyLockoutSafetyCheck: {writeOnly: true, default: false}
      spec.enableKeyRotation: {type: boolean, doc: Whether KMS rotates the key material automatically., default: false}
      spec.policy: {compare: policy}
      spec.rotationPeriodInDays: {from: EnableKeyRotation.RotationPeriodInDays, default: 365, enabledBy: enableKeyRotation}
      status.keyStateMessage: {type: string, doc: What to do about a key that is disabled or scheduled for deletion.}
    updates:
      - step: [spec.policy, spec.bypassPolicyLockoutSafetyCheck]
        read: {operation: GetKeyPolicy, constants: {PolicyName: default}}
        write: {operation: PutKeyPolicy, constants: {PolicyName: default}}
        during: [Disabled, PendingImport, Unavailable]
      - step: [spec.description]
        write: UpdateKeyDescription
        during: [Disabled, PendingImport, Unavailable]
      - step: [spec.enableKeyRotation, spec.rotationPeriodInDays]
        read:
          operation: GetKeyRotationStatus
          output: {spec.enableKeyRotation: KeyRotationEnabled}
          # The key is of a type that cannot rotate.
          notFound: [UnsupportedOperationException]
        write: {operation: EnableKeyRotation, hook: switchRotation, covers: [spec.enableKeyRotation]}
        replaces: true
        always: [spec.enableKeyRotation]

  Alias:
    doc: Alias is a name for an AWS KMS key. Deleting it leaves the key alone.
    inventory: {list: {after: judgeAlias}}
    data: none
    protects: []
    rename: {AliasName: name}
    # It would only repeat that the target has changed.
    omit: [LastUpdatedDate]
    create: {hook: withPrefix, operation: CreateAlias}
    read: {hook: withPrefix, operation: ListAliases, resource: "Aliases[]"}
    delete: {hook: withPrefix, operation: DeleteAlias, notFound: [NotFoundException]}
    fields:
      spec.name:
        doc: The alias, such as alias/orders. The prefix alias/ may be left out; alias/aws/ is reserved.
        equal: sameName
      spec.targetKeyID:
        compare: key
        reference: {kind: Key, from: status.keyID}
    updates:
      - step: [spec.targetKeyID]
        write: {hook: withPrefix, operation: UpdateAlias}

  Grant:
    doc: Grant lets a principal use an AWS KMS key. It cannot be edited, and deleting it revokes it.
    inventory: {list: {after: judgeGrant}}
    data: none
    protects: []
    identity: [spec.keyID, status.grantID]
    omit:
      # It stands instead of granteePrincipal, which is required: the search for a grant goes by it.
      - GranteeServicePrincipal
      - GrantToken
    create: {operation: CreateGrant, before: nameGrant, hook: awaitPrincipals}
    find: {hook: findByName}
    read: {operation: ListGrants, resource: "Grants[]", notFound: [NotFoundException], after: awaitGranteesARN}
    delete: RevokeGrant
    immutable: [spec.grantTokens, spec.name]
    fields:
      spec.grantTokens: {writeOnly: true, sensitive: true}
      spec.granteePrincipal:
        required: true
        doc: The ARN of the principal that gets the permissions.
        reference: {kind: iam/Role, name: granteeRoleRef, or: [{kind: iam/User, name: granteeUserRef}]}
      spec.keyID:
        compare: key
        reference: {kind: Key, from: status.keyID}
      spec.name:
        doc: A name for the grant. Without one, the grant gets a name that is derived from this object's.
        equal: sameName
      spec.retiringPrincipal:
        equal: sameRetiringPrincipal
        reference: {kind: iam/Role, name: retiringRoleRef, or: [{kind: iam/User, name: retiringUserRef}]}
      status.grantToken: {type: string, doc: "Not filled in, since grant tokens are kept out of status."}
