# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  Encryption: {for: [CreateSecret], actions: [kms:Decrypt, kms:Encrypt, kms:GenerateDataKey], when: {kms:ViaService: [secretsmanager.*.amazonaws.com]}}
  # AWS asks it of whoever sets up a rotation. On every function, it would let the controller run anything.
  Rotation:
    for: [RotateSecret]
    actions: [lambda:InvokeFunction]
    resources: ["arn:*:lambda:*:*:function:*Rotat*", "arn:*:lambda:*:*:function:*rotat*", "arn:*:lambda:*:*:function:SecretsManager*"]
