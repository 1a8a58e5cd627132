# AWS publishes no rate. A call about policies makes calls about their alarms, so those follow CloudWatch's limits.
limits:
  - {operations: [PutScalingPolicy, DeleteScalingPolicy], rate: 3, burst: 3, each: true}
  - {operations: [DescribeScalingPolicies], rate: 9, burst: 9}
  - {operations: ["*"], rate: 10, burst: 20}

awaits:
  - {what: the resource to scale, code: ValidationException, messages: ["doesn't exist", does not exist]}
  - {what: the role, code: ValidationException, messages: [Unable to assume IAM role]}
  - {what: the metric's other policy to go, code: ValidationException, messages: [Only one TargetTrackingScaling policy]}

kinds:
  ScalableTarget:
    doc: ScalableTarget lets Application Auto Scaling change one capacity of another service's resource, within bounds.
    inventory:
      list: &inEachNamespace {notFound: [ValidationException]} # Not every region has every service.
      usual: {spec.roleARN: ["arn:${partition}:iam::${account}:role/aws-service-role/*"]}
    data: untilEmptied # Its policies and scheduled actions, whoever made them.
    protects: []
    incarnation: arn
    # A target from before March 2023 has no ARN, and cannot be tagged.
    tags: {optional: true, read: {hook: ifEverTagged, operation: ListTagsForResource}, add: {before: requireARN}}
    omit: [PredictedCapacity]
    create: {operation: RegisterScalableTarget, before: tagOnRequest, hook: noteChange}
    delete: {operation: DeregisterScalableTarget, hook: keepRules}
    fields:
      spec.roleARN: {equal: sameRole, reference: {kind: iam/Role}}
      spec.suspendedState.*: {default: false}
      status.lastModifiedTime: &changed {type: string, doc: When the controller last created or changed the resource.}
      status.tagged: {type: boolean, doc: "Whether spec has ever had tags, which are only then read."}
    updates:
      - step: [spec.minCapacity, spec.maxCapacity, spec.roleARN, spec.suspendedState]
        write: {operation: RegisterScalableTarget, hook: noteChange}

  ScalingPolicy:
    doc: ScalingPolicy says when and by how much a ScalableTarget is scaled.
    inventory: {list: {<<: *inEachNamespace, input: {ServiceNamespace: spec.serviceNamespace}}}
    data: none
    protects: []
    # AWS does not say that a second Put keeps the creation time.
    incarnation: none
    create: {operation: PutScalingPolicy, hook: noteChange}
    # A target's policies fit on one page, which their reads then share.
    read: {omit: [PolicyNames]}
    fields:
      spec.resourceID: {reference: {kind: ScalableTarget, from: spec.resourceID, name: scalableTargetRef}}
      spec.predictiveScalingPolicyConfiguration:
        excludes: [spec.stepScalingPolicyConfiguration, spec.targetTrackingScalingPolicyConfiguration]
      spec.stepScalingPolicyConfiguration:
        excludes: [spec.predictiveScalingPolicyConfiguration, spec.targetTrackingScalingPolicyConfiguration]
      spec.stepScalingPolicyConfiguration.metricAggregationType: {default: Average}
      spec.targetTrackingScalingPolicyConfiguration:
        excludes: [spec.predictiveScalingPolicyConfiguration, spec.stepScalingPolicyConfiguration]
      # A metric's settings only make sense together.
      spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification:
        atomic: true
        excludes: [spec.targetTrackingScalingPolicyConfiguration.predefinedMetricSpecification]
      spec.targetTrackingScalingPolicyConfiguration.predefinedMetricSpecification:
        atomic: true
        excludes: [spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification]
      spec.targetTrackingScalingPolicyConfiguration.disableScaleIn: {default: false}
      status.lastModifiedTime: *changed
    updates:
      - step: [spec.policyType]
        name: policy
        rest: true
        write: {operation: PutScalingPolicy, hook: noteChange}
