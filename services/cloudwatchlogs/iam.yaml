# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [logs.amazonaws.com]
grants:
  Encryption:
    for: [CreateLogGroup, AssociateKmsKey]
    actions: [kms:DescribeKey]
    when: {kms:ViaService: [logs.*.amazonaws.com]}
# A MetricFilter may be on a log group that no object owns.
unlimited: [DeleteMetricFilter]
