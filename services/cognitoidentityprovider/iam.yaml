# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [cognito-idp.amazonaws.com]
linkedRoles: [cognito-idp.amazonaws.com, email.cognito-idp.amazonaws.com]
grants:
  CustomDomains:
    for: [CreateUserPoolDomain, UpdateUserPoolDomain]
    actions: [cloudfront:UpdateDistribution]
  Decryption:
    for: [DescribeUserPool, DescribeUserPoolDomain]
    actions: [kms:Decrypt, kms:DescribeKey]
    when: &cognito {kms:ViaService: [cognito-idp.*.amazonaws.com]}
  Encryption:
    for: [CreateUserPool, UpdateUserPool, CreateUserPoolDomain, UpdateUserPoolDomain, DeleteUserPoolDomain]
    actions: [kms:CreateGrant, kms:Encrypt, kms:GenerateDataKey, kms:GenerateDataKeyWithoutPlaintext, kms:ReEncryptFrom,
      kms:ReEncryptTo]
    when: *cognito
