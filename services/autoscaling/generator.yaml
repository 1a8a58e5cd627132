# AWS publishes no rate for these calls.
limits:
  - {operations: ["Describe*"], rate: 10, burst: 40}
  - {operations: ["*"], rate: 5, burst: 20}

awaits:
  - {what: the group's scaling activities to end, code: ScalingActivityInProgress, messages: [scaling activities]}
  - what: the launch template's instance profile
    code: ValidationError
    messages: [Invalid IAM Instance Profile]
  - what: a role that may publish to the lifecycle hook's target
    code: ValidationError
    messages: [Unable to publish test message to notification target]

kinds:
  AutoScalingGroup:
    doc: >-
      AutoScalingGroup is an Amazon EC2 Auto Scaling group. Deleting it terminates its instances, unless one is protected
      from scale-in.
    inventory:
      list: {after: judgeGroup}
      usual:
        spec.serviceLinkedRoleARN:
          - arn:${partition}:iam::${account}:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling
      derived: [spec.availabilityZoneIDs]
    data: none
    protects: [spec.deletionProtection, spec.instanceLifecyclePolicy, spec.newInstancesProtectedFromScaleIn]
    connection: {details: {name: spec.name}}
    rename: {AutoScalingGroupName: name}
    incarnation: status.createdTime
    # The first two are reserved for AWS. The instances of a large group would not fit in an object.
    omit: [Context, Operator, Instances]
    create: {before: prepareCreate, covers: [spec.tagPropagateAtLaunch]}
    read:
      operation: DescribeAutoScalingGroups
      input: {AutoScalingGroupNames: spec.name}
      constants: {IncludeInstances: false}
      after: observeTags
      hook: observe
      covers: [spec.tagPropagateAtLaunch]
    delete: {operation: DeleteAutoScalingGroup, input: {ForceDelete: forceDelete}, hook: scaleInFirst}
    tags:
      add: {hook: addTags}
      remove: {hook: removeTags}
    lifecycle: {state: status.phase, ready: [ACTIVE], deleting: [DELETING], oneAtATime: true}
    immutable: [spec.instanceID]
    defaultEmpty:
      - spec.availabilityZoneImpairmentPolicy.zonalShiftEnabled
      - spec.capacityRebalance
      - spec.healthCheckGracePeriod
      - spec.maxInstanceLifetime
      - spec.mixedInstancesPolicy.instancesDistribution.onDemandBaseCapacity
      - spec.mixedInstancesPolicy.instancesDistribution.spotMaxPrice
      - spec.newInstancesProtectedFromScaleIn
      - spec.placementGroup
    fields:
      spec.availabilityZoneDistribution.capacityDistributionStrategy: {default: balanced-best-effort}
      spec.capacityReservationSpecification.capacityReservationPreference: {default: default}
      spec.defaultCooldown: {default: 300}
      spec.defaultInstanceWarmup: {default: -1}
      spec.deletionProtection: {default: none}
      spec.desiredCapacity:
        doc: How much capacity to keep. While something scales the group, it is sent only when it is edited.
      spec.desiredCapacityType: {default: units}
      spec.healthCheckType: {equal: sameHealthChecks, default: EC2}
      spec.instanceID: {writeOnly: true, reference: {kind: ec2/Instance, from: status.instanceID}}
      spec.instanceMaintenancePolicy.maxHealthyPercentage: {default: -1}
      spec.instanceMaintenancePolicy.minHealthyPercentage: {default: -1}
      # Merged with what AWS has, a new name would go with the old id.
      spec.launchTemplate: {atomic: true}
      spec.launchTemplate.version: {default: $Default}
      spec.mixedInstancesPolicy.instancesDistribution.onDemandPercentageAboveBaseCapacity: {default: 100}
      spec.mixedInstancesPolicy.launchTemplate.launchTemplateSpecification: {atomic: true}
      spec.mixedInstancesPolicy.launchTemplate.launchTemplateSpecification.version: {default: $Default}
      spec.mixedInstancesPolicy.launchTemplate.overrides: {ordered: true, default: []}
      spec.serviceLinkedRoleARN: {reference: {kind: iam/ServiceLinkedRole}}
      spec.skipZonalShiftValidation: {writeOnly: true, default: false}
      spec.tagPropagateAtLaunch:
        type: boolean
        as: map
        doc: By tag key, whether new instances get the tag. A new tag that is not named here is passed on.
      spec.targetGroupARNs: {reference: {kind: elbv2/TargetGroup}}
      spec.terminationPolicies: {ordered: true, default: [Default]}
      spec.vpcZoneIdentifier: {equal: sameItems}
      status.appliedDesiredCapacity:
        type: integer
        doc: The value of spec.desiredCapacity that was last applied. It tells an edit from an autoscaler's change.
      status.appliedMaxSize: {type: integer, doc: The value of spec.maxSize that was last applied.}
      status.appliedMinSize: {type: integer, doc: The value of spec.minSize that was last applied.}
      status.desiredCapacity: {type: integer, doc: "The capacity that the group is set to, whoever set it."}
      status.phase: {type: string, doc: ACTIVE or DELETING.}
    updates:
      - step: [spec.deletionProtection]
        whileDeleting: true
      - step: [spec.tagPropagateAtLaunch]
        write: {hook: setPropagation, covers: [spec.tagPropagateAtLaunch]}
      # Hooks and load balancers come before the sizes, so that new instances have them.
      - collection: spec.lifecycleHookSpecificationList
        key: [lifecycleHookName]
        read:
          operation: DescribeLifecycleHooks
          output: {spec.lifecycleHookSpecificationList: LifecycleHooks}
          after: hideManagedHooks
        add: PutLifecycleHook
        change: {operation: PutLifecycleHook, before: resetOmitted}
        remove: DeleteLifecycleHook
      - collection: spec.targetGroupARNs
        add: AttachLoadBalancerTargetGroups
        remove: DetachLoadBalancerTargetGroups
        batch: 10
      - collection: spec.loadBalancerNames
        add: AttachLoadBalancers
        remove: DetachLoadBalancers
        batch: 10
      - collection: spec.trafficSources
        key: [identifier]
        add: AttachTrafficSources
        remove: DetachTrafficSources
        batch: 10
      - name: settings
        step: [spec.minSize]
        rest: true
        write: {before: prepareUpdate}
        companions:
          - {when: [spec.availabilityZoneImpairmentPolicy], send: [spec.skipZonalShiftValidation]}
        inseparable:
          - [spec.minSize, spec.maxSize, spec.desiredCapacity, spec.desiredCapacityType]
          - [spec.launchConfigurationName, spec.launchTemplate, spec.mixedInstancesPolicy, spec.desiredCapacityType]
          - [spec.availabilityZones, spec.availabilityZoneIDs, spec.vpcZoneIdentifier, spec.placementGroup]

shapes:
  CapacityReservationTarget:
    members:
      CapacityReservationIds:
        reference: {kind: ec2/CapacityReservation, from: status.capacityReservationID, name: capacityReservationRefs}
  LaunchTemplateSpecification:
    members:
      LaunchTemplateId: {reference: {kind: ec2/LaunchTemplate, from: status.id}}
  LifecycleHookSpecification:
    members:
      NotificationTargetARN:
        reference: {kind: sns/Topic, name: topicRef, or: [{kind: sqs/Queue, name: queueRef}]}
      RoleARN: {reference: {kind: iam/Role}}
