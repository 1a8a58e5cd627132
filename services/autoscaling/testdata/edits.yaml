# Edits of several writes, or that make a revision. The suite interrupts each write.
auto-scaling-group.yaml:
  - spec:
      minSize: 2
      lifecycleHookSpecificationList: [{lifecycleHookName: drain, lifecycleTransition: "autoscaling:EC2_INSTANCE_TERMINATING"}]
