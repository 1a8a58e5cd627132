protocol: awsJson1_0

limits:
  - {operations: [DescribeAlarms], rate: 9, burst: 9}
  - {operations: [Put*Alarm, DeleteAlarms], rate: 3, burst: 3, each: true}
  - {operations: ["*Dashboard*", "*MetricStream*", "*Resource"], rate: 10, burst: 10, each: true}

awaits:
  - {what: the alarms that the rule names, code: ValidationError, messages: [in the alarm rule do not exist]}
  - {what: the composite alarms that name it, code: ValidationError, messages: [composite alarm(s) depending on]}

fields:
  spec.actionsEnabled: {default: true}
  spec.alarmDescription: {default: ""}

kinds:
  MetricAlarm:
    doc: MetricAlarm watches a CloudWatch metric, expression or query, and acts when it crosses a threshold.
    inventory: {skip: [{member: AlarmName, is: ["TargetTracking-*"], managedBy: a target tracking policy}]}
    data: none
    protects: []
    connection: &name {details: {name: spec.name}}
    rename: {AlarmName: name, OKActions: oKActions}
    # An alarm's state would be hours old in status, and would have an idle object write it.
    omit: [EvaluationState, StateReason, StateReasonData, StateTransitionedTimestamp, StateUpdatedTimestamp, StateValue]
    create: {hook: createAlarm, operation: PutMetricAlarm}
    fields:
      spec.alarmActions:
        reference:
          kind: sns/Topic
          name: alarmTopicRefs
          or:
            - &alarmFunctions {kind: lambda/Function, name: alarmFunctionRefs}
            - {kind: applicationautoscaling/ScalingPolicy, name: alarmScalingPolicyRefs}
      spec.insufficientDataActions: &insufficientDataActions
        reference:
          kind: sns/Topic
          name: insufficientDataTopicRefs
          or: [{kind: lambda/Function, name: insufficientDataFunctionRefs}]
      spec.oKActions:
        reference:
          kind: sns/Topic
          name: okTopicRefs
          or:
            - &okFunctions {kind: lambda/Function, name: okFunctionRefs}
            - {kind: applicationautoscaling/ScalingPolicy, name: okScalingPolicyRefs}
      spec.treatMissingData: {default: missing}
      # An alarm is on one metric, on several, or on a query.
      spec.metricName:
        excludes: [spec.evaluationCriteria, spec.evaluationInterval, spec.metrics, spec.thresholdMetricID]
      spec.metrics:
        excludes: [spec.dimensions, spec.evaluationCriteria, spec.evaluationInterval, spec.extendedStatistic,
          spec.metricName, spec.namespace, spec.period, spec.statistic, spec.unit]
      spec.evaluationCriteria:
        excludes: [spec.comparisonOperator, spec.datapointsToAlarm, spec.dimensions, spec.evaluationPeriods,
          spec.evaluationWindow, spec.extendedStatistic, spec.metricName, spec.metrics, spec.namespace, spec.period,
          spec.statistic, spec.threshold, spec.thresholdMetricID, spec.treatMissingData, spec.unit]
      spec.extendedStatistic: {excludes: [spec.statistic]}
      spec.statistic: {excludes: [spec.evaluateLowSampleCountPercentile, spec.extendedStatistic]}
      spec.threshold: {excludes: [spec.thresholdMetricID]}
      spec.thresholdMetricID: {excludes: [spec.threshold]}
    updates:
      - step: [spec.alarmDescription]
        name: alarm
        rest: true
        write:
          operation: PutMetricAlarm
          omitEmpty: [Dimensions, EvaluateLowSampleCountPercentile, Metrics]
          before: followPeriods

  CompositeAlarm:
    doc: CompositeAlarm acts on a rule over the states of other alarms.
    inventory: {list: {constants: {AlarmTypes: [CompositeAlarm]}}}
    data: none
    protects: []
    connection: *name
    rename: {AlarmName: name}
    omit: [
      ActionsSuppressedBy, ActionsSuppressedReason,
      StateReason, StateReasonData, StateTransitionedTimestamp, StateUpdatedTimestamp, StateValue]
    normalize: trimRule
    create: {hook: createAlarm, operation: PutCompositeAlarm}
    fields:
      spec.actionsSuppressor:
        reference:
          kind: MetricAlarm
          from: spec.name
          or: [{kind: CompositeAlarm, from: spec.name, name: actionsSuppressorCompositeRef}]
      spec.alarmActions: {reference: {kind: sns/Topic, name: alarmTopicRefs, or: [*alarmFunctions]}}
      spec.insufficientDataActions: *insufficientDataActions
      spec.okActions: {reference: {kind: sns/Topic, name: okTopicRefs, or: [*okFunctions]}}
    updates:
      - step: [spec.alarmRule]
        name: alarm
        rest: true
        write: {operation: PutCompositeAlarm, omitEmpty: [ActionsSuppressor], hook: dropUnusedPeriods}

  Dashboard:
    doc: Dashboard is a page of widgets in the CloudWatch console. Its name is one for all regions of an account.
    data: none
    protects: []
    # Tags on dashboards are new, and not every endpoint has them.
    tags: {optional: true}
    fields:
      status.dashboardValidationMessages: {from: PutDashboard.DashboardValidationMessages}
    updates:
      - step: [spec.dashboardBody]
        write: {operation: PutDashboard, output: {status.dashboardValidationMessages: DashboardValidationMessages}}

  MetricStream:
    doc: MetricStream sends CloudWatch metrics to a Firehose stream as they arrive.
    data: none
    protects: [spec.excludeFilters, spec.includeFilters]
    fields:
      spec.excludeFilters: {excludes: [spec.includeFilters]}
      spec.firehoseARN: {reference: {kind: firehose/DeliveryStream}}
      spec.includeFilters: {excludes: [spec.excludeFilters]}
      spec.includeLinkedAccountsMetrics: {default: false}
      spec.roleARN: {reference: {kind: iam/Role}}
    updates:
      - step: [spec.outputFormat]
        name: stream
        rest: true
        write: {operation: PutMetricStream, omitEmpty: [ExcludeFilters, IncludeFilters]}
