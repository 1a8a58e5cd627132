# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
prefix: cloudwatch
passRoleTo: [streams.metrics.cloudwatch.amazonaws.com]
# For an alarm's actions on an instance, and in Systems Manager.
linkedRoles: [events.amazonaws.com, ssm.alarms.cloudwatch.amazonaws.com]
