# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
passRoleTo: [application-autoscaling.amazonaws.com]
linkedRoles: [
  dynamodb.application-autoscaling.amazonaws.com, ecs.application-autoscaling.amazonaws.com,
  elasticache.application-autoscaling.amazonaws.com, kafka.application-autoscaling.amazonaws.com,
  lambda.application-autoscaling.amazonaws.com, rds.application-autoscaling.amazonaws.com,
  sagemaker.application-autoscaling.amazonaws.com]
# AWS checks that the caller could itself do what the scaling will.
grants:
  Alarms:
    for: &scale [RegisterScalableTarget, PutScalingPolicy, DeleteScalingPolicy, DeregisterScalableTarget]
    actions: [cloudwatch:DeleteAlarms, cloudwatch:DescribeAlarms, cloudwatch:GetMetricData, cloudwatch:PutMetricAlarm]
  ScaleFunctions:
    for: *scale
    actions: [lambda:DeleteProvisionedConcurrencyConfig, lambda:GetProvisionedConcurrencyConfig,
      lambda:PutProvisionedConcurrencyConfig]
  ScaleServices: {for: *scale, actions: [ecs:DescribeServices, ecs:UpdateService]}
  ScaleTables: {for: *scale, actions: [dynamodb:DescribeTable, dynamodb:UpdateTable]}
