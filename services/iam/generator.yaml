fields:
  spec.inlinePolicies:
    type: string
    as: map
    compare: policy
    doc: Inline policy documents, by name. Any other inline policy is deleted, even if this field is omitted.
  spec.name: {compare: ignoreCase}
  spec.permissionsBoundary: {boundary: true, equal: samePolicyARN, reference: {kind: Policy}}
  spec.policies:
    from: AttachRolePolicy.PolicyArn
    as: list
    doc: The ARNs of the managed policies to attach. Any other is detached, even if this field is omitted.
    equal: samePolicyARN
    reference: {kind: Policy}

kinds:
  Role:
    doc: Role is an IAM role, with its trust policy and the policies that give it permissions.
    inventory:
      list: {after: judgeRole}
      usual: &rootPath {spec.path: [/]}
    data: none
    protects: [spec.permissionsBoundary]
    connection: {details: {name: spec.name}, serviceAccountAnnotation: eks.amazonaws.com/role-arn}
    rename: {RoleName: name}
    normalize: tidyPolicies
    create: {before: leaveOutWhatCreateRefuses, after: mendARN}
    read: {after: mendARN}
    coarse: [status.roleLastUsed.lastUsedDate]
    inUse:
      instance profiles: {operation: ListInstanceProfilesForRole, output: {usedBy: "InstanceProfiles[].InstanceProfileName"}}
    defaultEmpty: [spec.description, spec.maxSigninSessionDuration]
    fields:
      spec.maxSessionDuration: {default: 3600}
    updates:
      - &boundaryStep
        step: [spec.permissionsBoundary]
        noun: <noun>PermissionsBoundary
      - step: [spec.assumeRolePolicyDocument]
        write:
          operation: UpdateAssumeRolePolicy
          input: {PolicyDocument: spec.assumeRolePolicyDocument}
      - step: [spec.description, spec.maxSessionDuration, spec.maxSigninSessionDuration]
        write: {operation: UpdateRole, before: resetSigninDuration}
        # An update that omits the duration resets it to an hour.
        always: [spec.maxSessionDuration]
        separable: true
      - &attached
        collection: spec.policies
        # Permissions that were meant to be bounded must not come without the boundary.
        needs: [spec.permissionsBoundary]
        read: ListAttached<noun>Policies
        add: Attach<noun>Policy
        remove: Detach<noun>Policy
        grantsAccess: true
        drain: all
      - &inline
        collection: spec.inlinePolicies
        needs: [spec.permissionsBoundary]
        noun: <noun>Policy
        ignoreKeyCase: true
        read: {output: {spec.inlinePolicies: PolicyNames}}
        readItem: {operation: Get<noun>Policy, input: {PolicyName: key}, output: {value: PolicyDocument}}
        add: &put
          input: {PolicyName: key, PolicyDocument: value}
        change: *put
        remove: {input: {PolicyName: key}}
        grantsAccess: true
        drain: all

  User:
    doc: User is an IAM user, with the policies that give it permissions.
    data: none
    protects: [spec.permissionsBoundary]
    rename: {UserName: name}
    normalize: tidyPolicies
    coarse: [status.passwordLastUsed]
    # All that DeleteUser refuses for and that spec has no field for.
    inUse:
      access keys: {operation: ListAccessKeys, output: {usedBy: "AccessKeyMetadata[].Status"}}
      a password: {operation: GetLoginProfile, output: {usedBy: LoginProfile.UserName}}
      group memberships: {operation: ListGroupsForUser, output: {usedBy: "Groups[].GroupName"}}
      MFA devices: {operation: ListMFADevices, output: {usedBy: "MFADevices[].SerialNumber"}}
      service-specific credentials: {operation: ListServiceSpecificCredentials, output: {usedBy: "ServiceSpecificCredentials[].ServiceName"}}
      signing certificates: {operation: ListSigningCertificates, output: {usedBy: "Certificates[].CertificateId"}}
      SSH keys: {operation: ListSSHPublicKeys, output: {usedBy: "SSHPublicKeys[].SSHPublicKeyId"}}
    fields:
      spec.path: {default: /}
    updates:
      - *boundaryStep
      - &pathStep
        step: [spec.path]
        write: {input: {NewPath: spec.path}}
      - *attached
      - *inline

  Group:
    doc: Group is an IAM user group, with the policies that give its members permissions.
    read: {beside: []} # Its users are theirs to show.
    data: none
    protects: []
    rename: {GroupName: name}
    normalize: tidyPolicies
    inUse:
      members: {operation: GetGroup, output: {usedBy: "Users[].UserName"}}
    fields:
      spec.path: {default: /}
    updates:
      - *pathStep
      - {<<: *attached, needs: []}
      - {<<: *inline, needs: []}

  Policy:
    doc: Policy is a customer managed IAM policy. Each edit of its document makes a new default version.
    inventory:
      list: {constants: {Scope: Local}}
      usual: *rootPath
    data: none
    protects: []
    # The ARN holds both.
    identity: [spec.name, spec.path]
    rename: {PolicyName: name}
    normalize: orderDocument
    create: {operation: CreatePolicy, hook: explainNameClash}
    find: {hook: buildARN}
    delete: {operation: DeletePolicy, hook: dropSpareVersions}
    updates:
      - step: [spec.policyDocument]
        read:
          operation: GetPolicyVersion
          input: {VersionId: status.defaultVersionID}
          output: {spec.policyDocument: PolicyVersion.Document}
        write:
          operation: CreatePolicyVersion
          constants: {SetAsDefault: true}
          hook: makeRoomForVersion

  InstanceProfile:
    doc: InstanceProfile is an IAM instance profile, which passes a role to EC2 instances.
    inventory: {usual: *rootPath}
    data: none
    protects: []
    rename: {InstanceProfileName: name}
    # A profile holds one role at most, which is spec.role.
    omit: [Roles]
    read:
      output:
        spec.role: Roles[0].RoleName
    fields:
      spec.role:
        from: AddRoleToInstanceProfile.RoleName
        doc: The name of the role that the profile holds.
        compare: ignoreCase
        reference: {kind: Role, from: spec.name}
    updates:
      - collection: spec.role
        # The old role goes only when IAM has nothing against the new one but the lack of room.
        add: {operation: AddRoleToInstanceProfile, hook: checkNextRole}
        remove: RemoveRoleFromInstanceProfile
        drain: all

  OpenIDConnectProvider:
    doc: OpenIDConnectProvider is an OpenID Connect identity provider that IAM roles can trust.
    data: none
    protects: []
    identity: [spec.url]
    rename: {ClientIDList: clientIDs, ThumbprintList: thumbprints}
    normalize: leaveThumbprintsToIAM
    create: {before: addScheme}
    find: {hook: buildARN}
    fields:
      spec.contextProvider: {atomic: true}
      spec.thumbprints: {compare: ignoreCase}
      spec.url: {equal: sameURL}
    updates:
      - collection: spec.clientIDs
        add:
          operation: AddClientIDToOpenIDConnectProvider
          input: {ClientID: item}
        remove:
          operation: RemoveClientIDFromOpenIDConnectProvider
          input: {ClientID: item}
      - step: [spec.thumbprints]
        write: UpdateOpenIDConnectProviderThumbprint
      # One request may not change both of these.
      - step: [spec.contextProvider]
        delete: {operation: UpdateOpenIDConnectProvider, constants: {RemoveContextProvider: true}, hook: afterTheInstance}
      - step: [spec.identityCenterInstanceARN]
        delete: {constants: {RemoveIdentityCenterInstance: true}}

  ServiceLinkedRole:
    doc: ServiceLinkedRole is an IAM role that an AWS service names, gives its policies and assumes.
    inventory:
      list: {constants: {PathPrefix: /aws-service-role/}, output: {status.roleName: RoleName}, after: nameLinkedRole}
    data: none
    protects: []
    noun: Role
    identity: [spec.awsServiceName, spec.customSuffix]
    # Neither applies to a service-linked role.
    omit: [MaxSigninSessionDuration, SourceRoleTemplate]
    create: CreateServiceLinkedRole
    find: {hook: findByServiceAndSuffix}
    read: {operation: GetRole, hook: readRole}
    # While a task runs, IAM answers with that one's id.
    delete: {operation: DeleteServiceLinkedRole, output: {status.deletionTaskID: DeletionTaskId}}
    coarse: [status.roleLastUsed.lastUsedDate]
    fields:
      spec.description: {default: ""}
      status.deletionFailure: {type: string, doc: Why the last finished attempt to delete the role failed.}
      status.deletionTaskID: {from: DeleteServiceLinkedRole.DeletionTaskId}
      status.tags: {from: GetRole.Role.Tags}
    updates:
      - step: [spec.description]
        write: UpdateRoleDescription
