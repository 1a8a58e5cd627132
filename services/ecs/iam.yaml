# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [ecs-tasks.amazonaws.com, ecs.amazonaws.com]
linkedRoles: [ecs.amazonaws.com]
grants:
  Checks: {for: [CreateCluster, UpdateCluster], actions: [kms:DescribeKey]}
# IAM cannot confine the second to a resource.
unlimited: [RegisterTaskDefinition, DeregisterTaskDefinition]
