# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
Rule:
  spec.targets[].deadLetterConfig.arn cloudwatchlogs/LogGroup: &queue It takes only a queue. The target's own arn takes these.
  spec.targets[].deadLetterConfig.arn ecs/Cluster: *queue
  spec.targets[].deadLetterConfig.arn eventbridge/EventBus: *queue
  spec.targets[].deadLetterConfig.arn kinesis/Stream: *queue
  spec.targets[].deadLetterConfig.arn lambda/Alias: *queue
  spec.targets[].deadLetterConfig.arn lambda/Function: *queue
  spec.targets[].deadLetterConfig.arn lambda/Version: *queue
  spec.targets[].deadLetterConfig.arn sfn/StateMachine: *queue
  spec.targets[].deadLetterConfig.arn sns/Topic: *queue
  spec.targets[].runCommandParameters.runCommandTargets[].values ec2/Instance: They are ids or a tag's values, as the key says.
