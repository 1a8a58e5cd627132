# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  Decryption:
    for: [DescribeArchive, DescribeRule, ListTargetsByRule]
    actions: [kms:Decrypt]
    when: &events {kms:ViaService: [events.*.amazonaws.com]}
  Encryption:
    for: [CreateArchive, CreateEventBus, UpdateArchive, UpdateEventBus]
    actions: [kms:DescribeKey, kms:Encrypt, kms:GenerateDataKey, kms:GenerateDataKeyWithoutPlaintext, kms:ReEncryptFrom,
      kms:ReEncryptTo]
    when: *events
  HealthChecks:
    for: [CreateEndpoint, UpdateEndpoint]
    actions: [route53:GetHealthCheck]
