# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  Decryption:
    for: [DescribeStateMachine]
    actions: [kms:Decrypt]
    when: &states {kms:ViaService: [states.*.amazonaws.com]}
  Encryption:
    for: [CreateActivity, CreateStateMachine, UpdateStateMachine]
    actions: [kms:DescribeKey, kms:GenerateDataKey]
    when: *states
