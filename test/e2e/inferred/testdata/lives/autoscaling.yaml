moto: autoscaling
# moto gives each policy an empty configuration of another type.
amend: {'<PredictiveScalingConfiguration\s*/>': ''}
kinds:
  AutoScalingGroup:
    spec:
      name: orders
      launchConfigurationName: ${LaunchConfiguration.spec.name}
      availabilityZones: [us-west-2a]
      minSize: 0
      maxSize: 1
    edit: {maxSize: 2}
    before: <MaxSize>1<
    after: <MaxSize>2<
  LaunchConfiguration:
    spec: {name: orders, imageID: ami-12345678, instanceType: t3.micro}
  LifecycleHook:
    spec:
      name: drain
      autoScalingGroupName: ${AutoScalingGroup.spec.name}
      lifecycleTransition: autoscaling:EC2_INSTANCE_TERMINATING
      defaultResult: ABANDON
    edit: {defaultResult: CONTINUE}
    before: ABANDON
    after: CONTINUE
  ScalingPolicy:
    spec:
      policyName: grow
      autoScalingGroupName: ${AutoScalingGroup.spec.name}
      policyType: SimpleScaling
      adjustmentType: ChangeInCapacity
      scalingAdjustment: 1
    edit: {scalingAdjustment: 2}
    before: <ScalingAdjustment>1<
    after: <ScalingAdjustment>2<
  WarmPool:
    spec: {autoScalingGroupName: "${AutoScalingGroup.spec.name}", poolState: Stopped}
    notMade: the read of a missing pool succeeds with an empty reply, so only a hook could make one
lacks:
  NotificationConfiguration: PutNotificationConfiguration
