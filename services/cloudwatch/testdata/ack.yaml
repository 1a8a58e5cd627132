notAccepted:
  MetricAlarm spec.evaluationWindow.slidingWindow{}: "AWS's SlidingWindow has no members, so only `slidingWindow: {}` means anything, and that is accepted"
