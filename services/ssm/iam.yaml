# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  Encryption:
    for: [PutParameter]
    actions: [kms:Encrypt, kms:GenerateDataKey]
    when: {kms:ViaService: [ssm.*.amazonaws.com]}
  Decryption: {for: [GetParameter], actions: [kms:Decrypt], when: {kms:ViaService: [ssm.*.amazonaws.com]}}
linkedRoles: [accountdiscovery.ssm.amazonaws.com, opsdatasync.ssm.amazonaws.com, ssm.amazonaws.com]
