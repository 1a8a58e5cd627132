ScalableTarget:
  plural: scalabletargets
  fields:
    spec.maxCapacity: integer
    spec.minCapacity: integer
    spec.resourceID: string
    spec.roleARN: string
    spec.roleRef: ref
    spec.scalableDimension: string
    spec.serviceNamespace: string
    spec.suspendedState.dynamicScalingInSuspended: boolean
    spec.suspendedState.dynamicScalingOutSuspended: boolean
    spec.suspendedState.scheduledScalingSuspended: boolean
    status.creationTime: string
    status.lastModifiedTime: string
ScalingPolicy:
  plural: scalingpolicies
  fields:
    spec.policyName: string
    spec.policyType: string
    spec.resourceID: string
    spec.scalableDimension: string
    spec.serviceNamespace: string
    spec.stepScalingPolicyConfiguration.adjustmentType: string
    spec.stepScalingPolicyConfiguration.cooldown: integer
    spec.stepScalingPolicyConfiguration.metricAggregationType: string
    spec.stepScalingPolicyConfiguration.minAdjustmentMagnitude: integer
    spec.stepScalingPolicyConfiguration.stepAdjustments[].metricIntervalLowerBound: number
    spec.stepScalingPolicyConfiguration.stepAdjustments[].metricIntervalUpperBound: number
    spec.stepScalingPolicyConfiguration.stepAdjustments[].scalingAdjustment: integer
    spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.dimensions[].name: string
    spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.dimensions[].value: string
    spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.metricName: string
    spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.namespace: string
    spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.statistic: string
    spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification.unit: string
    spec.targetTrackingScalingPolicyConfiguration.disableScaleIn: boolean
    spec.targetTrackingScalingPolicyConfiguration.predefinedMetricSpecification.predefinedMetricType: string
    spec.targetTrackingScalingPolicyConfiguration.predefinedMetricSpecification.resourceLabel: string
    spec.targetTrackingScalingPolicyConfiguration.scaleInCooldown: integer
    spec.targetTrackingScalingPolicyConfiguration.scaleOutCooldown: integer
    spec.targetTrackingScalingPolicyConfiguration.targetValue: number
    status.alarms[].alarmARN: string
    status.alarms[].alarmName: string
    status.creationTime: string
    status.lastModifiedTime: string
