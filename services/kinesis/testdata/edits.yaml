# Edits of several writes, or that make a revision. The suite interrupts each write.
stream.yaml:
  - spec: {shardCount: 9, retentionPeriodHours: 24}
