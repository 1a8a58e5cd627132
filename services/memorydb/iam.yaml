# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
linkedRoles: [memorydb.amazonaws.com]
grants:
  Checks: {for: &encrypted [CopySnapshot, CreateCluster, CreateSnapshot], actions: [kms:DescribeKey]}
  Encryption: {for: *encrypted, actions: [kms:CreateGrant], when: {kms:ViaService: [memorydb.*.amazonaws.com]}}
subjects:
  DeleteCluster: ["cluster/*"]
  UpdateACL: ["acl/*"]
  UpdateCluster: ["cluster/*"]
  UpdateMultiRegionCluster: ["multiregioncluster/*"]
