Group:
  plural: groups
  fields:
    spec.inlinePolicies{}: string
    spec.name: string
    spec.path: string
    spec.policies[]: string
    spec.policyRefs[]: ref
    status.createDate: string
    status.groupID: string
InstanceProfile:
  plural: instanceprofiles
  immutable:
    - spec.path
  fields:
    spec.name: string
    spec.path: string
    spec.role: string
    spec.roleRef: ref
    spec.tags[].key: string
    spec.tags[].value: string
    status.createDate: string
    status.instanceProfileID: string
OpenIDConnectProvider:
  plural: openidconnectproviders
  immutable:
    - spec.url
  fields:
    spec.clientIDs[]: string
    spec.tags[].key: string
    spec.tags[].value: string
    spec.thumbprints[]: string
    spec.url: string
Policy:
  plural: policies
  fields:
    spec.description: string
    spec.name: string
    spec.path: string
    spec.policyDocument: string
    spec.tags[].key: string
    spec.tags[].value: string
    status.attachmentCount: integer
    status.createDate: string
    status.defaultVersionID: string
    status.isAttachable: boolean
    status.permissionsBoundaryUsageCount: integer
    status.policyID: string
    status.updateDate: string
Role:
  plural: roles
  fields:
    spec.assumeRolePolicyDocument: string
    spec.description: string
    spec.inlinePolicies{}: string
    spec.maxSessionDuration: integer
    spec.name: string
    spec.path: string
    spec.permissionsBoundary: string
    spec.permissionsBoundaryRef: ref
    spec.policies[]: string
    spec.policyRefs[]: ref
    spec.tags[].key: string
    spec.tags[].value: string
    status.createDate: string
    status.roleID: string
    status.roleLastUsed.lastUsedDate: string
    status.roleLastUsed.region: string
ServiceLinkedRole:
  plural: servicelinkedroles
  immutable:
    - spec.awsServiceName
    - spec.customSuffix
  fields:
    spec.awsServiceName: string
    spec.customSuffix: string
    spec.description: string
    status.assumeRolePolicyDocument: string
    status.createDate: string
    status.maxSessionDuration: integer
    status.path: string
    status.permissionsBoundary.permissionsBoundaryARN: string
    status.permissionsBoundary.permissionsBoundaryType: string
    status.roleID: string
    status.roleLastUsed.lastUsedDate: string
    status.roleLastUsed.region: string
    status.roleName: string
    status.tags[].key: string
    status.tags[].value: string
User:
  plural: users
  fields:
    spec.inlinePolicies{}: string
    spec.name: string
    spec.path: string
    spec.permissionsBoundary: string
    spec.permissionsBoundaryRef: ref
    spec.policies[]: string
    spec.policyRefs[]: ref
    spec.tags[].key: string
    spec.tags[].value: string
    status.createDate: string
    status.passwordLastUsed: string
    status.userID: string
