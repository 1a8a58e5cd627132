# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
linkedRoles: [rds.amazonaws.com]
grants:
  Checks: {for: &databases [CreateDBCluster, CreateDBInstance], actions: [kms:DescribeKey]}
  Encryption:
    for: *databases
    actions: [kms:CreateGrant, kms:Decrypt, kms:GenerateDataKey]
    when: {kms:ViaService: [rds.*.amazonaws.com, secretsmanager.*.amazonaws.com]}
  FinalSnapshots: {for: [DeleteDBCluster], actions: [CreateDBClusterSnapshot]}
  FinalSnapshotTags: {for: [DeleteDBCluster], actions: [AddTagsToResource], resources: ["arn:*:rds:*:*:cluster-snapshot:*"]}
  ManagedPasswords:
    for: [CreateDBCluster]
    actions: [secretsmanager:CreateSecret, secretsmanager:RotateSecret, secretsmanager:TagResource]
    resources: ["arn:*:secretsmanager:*:*:secret:rds!*"]
subjects:
  DeleteDBCluster: ["cluster:*"]
  ModifyDBCluster: ["cluster:*"]
  ModifyDBInstance: ["db:*"]
  RemoveFromGlobalCluster: ["cluster:*"]
