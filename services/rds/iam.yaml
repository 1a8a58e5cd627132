# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
actions: {DeleteDBInstance: [DeleteDBInstance], DeleteTenantDatabase: [DeleteDBInstance]}
passRoleTo: [directoryservice.rds.amazonaws.com, monitoring.rds.amazonaws.com, rds.amazonaws.com]
linkedRoles: [rds.amazonaws.com]
grants:
  Checks: {for: &databases [CreateDBCluster, CreateDBInstance], actions: [kms:DescribeKey]}
  Encryption:
    for: *databases
    actions: [kms:CreateGrant, kms:Decrypt, kms:GenerateDataKey]
    when: {kms:ViaService: [rds.*.amazonaws.com, secretsmanager.*.amazonaws.com]}
  FinalSnapshots: {for: &deletes [DeleteDBCluster, DeleteDBInstance], actions: [CreateDBClusterSnapshot, CreateDBSnapshot]}
  FinalSnapshotTags: {for: *deletes, actions: [AddTagsToResource], resources: ["arn:*:rds:*:*:cluster-snapshot:*", "arn:*:rds:*:*:snapshot:*"]}
  ManagedPasswords:
    for: *databases
    actions: [secretsmanager:CreateSecret, secretsmanager:RotateSecret, secretsmanager:TagResource]
    resources: ["arn:*:secretsmanager:*:*:secret:rds!*"]
  Tenants: {for: [CreateDBInstance], actions: [CreateTenantDatabase]}
# They act on the proxy's target group, which has no owner tag.
unlimited: [DeregisterDBProxyTargets, ModifyDBProxyTargetGroup, RegisterDBProxyTargets]
subjects:
  DeleteDBCluster: ["cluster:*"]
  ModifyDBCluster: ["cluster:*"]
  ModifyDBInstance: ["db:*"]
  RemoveFromGlobalCluster: ["cluster:*"]
