# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
UserPool:
  type: AWS::Cognito::UserPool
  identifier: [UserPoolId]
  writeOnly: [EnabledMfas]
  actions: [cognito-idp:AddCustomAttributes, cognito-idp:CreateUserPool, cognito-idp:DeleteUserPool,
    cognito-idp:DescribeUserPool, cognito-idp:GetUserPoolMfaConfig, cognito-idp:ListTagsForResource,
    cognito-idp:SetUserPoolMfaConfig, cognito-idp:TagResource, cognito-idp:UntagResource, cognito-idp:UpdateUserPool,
    iam:CreateServiceLinkedRole, iam:PassRole, kms:CreateGrant, kms:Decrypt, kms:DescribeKey, kms:Encrypt,
    kms:GenerateDataKey, kms:GenerateDataKeyWithoutPlaintext, kms:ReEncryptFrom, kms:ReEncryptTo]
  names: {UserPoolId: status.id}
  reasons:
    - for: [createOnly spec.aliasAttributes, createOnly spec.usernameAttributes, createOnly spec.usernameConfiguration]
      because: only CreateUserPool takes them
    - for: [writeOnly EnabledMfas]
      because: as in ACK, a UserPool has no field for the factors besides SMS
    - for: [cognito-idp:ListTagsForResource]
      because: DescribeUserPool returns the tags
UserPoolClient:
  type: AWS::Cognito::UserPoolClient
  identifier: [UserPoolId, ClientId]
  createOnly: [GenerateSecret, UserPoolId]
  actions: [cognito-idp:CreateUserPoolClient, cognito-idp:DeleteUserPoolClient, cognito-idp:DescribeUserPoolClient,
    cognito-idp:UpdateUserPoolClient, iam:CreateServiceLinkedRole, iam:DeleteRolePolicy, iam:PassRole,
    iam:PutRolePolicy]
  reasons:
    - for: [createOnly spec.clientSecret, writeOnly spec.clientSecret]
      because: CloudFormation takes no secret of the user's own. Only the create does, and its value is never compared
    - for: [iam:DeleteRolePolicy, iam:PutRolePolicy]
      because: they would let the controller give any role any right
UserPoolDomain:
  type: AWS::Cognito::UserPoolDomain
  identifier: [UserPoolId, Domain]
  createOnly: [UserPoolId, Domain]
  writeOnly: [ManagedLoginVersion]
  actions: [cloudfront:updateDistribution, cognito-idp:CreateUserPoolDomain, cognito-idp:DeleteUserPoolDomain,
    cognito-idp:DescribeUserPoolDomain, cognito-idp:UpdateUserPoolDomain, kms:CreateGrant, kms:Decrypt,
    kms:DescribeKey, kms:Encrypt, kms:GenerateDataKeyWithoutPlaintext, kms:ReEncryptFrom, kms:ReEncryptTo]
  reasons:
    - for: [writeOnly ManagedLoginVersion]
      because: DescribeUserPoolDomain returns it
