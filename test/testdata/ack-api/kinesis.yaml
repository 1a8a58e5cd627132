Stream:
  plural: streams
  fields:
    spec.name: string
    spec.shardCount: integer
    spec.streamModeDetails.streamMode: string
    spec.tags{}: string
    status.consumerCount: integer
    status.encryptionType: string
    status.enhancedMonitoring[].shardLevelMetrics[]: string
    status.keyID: string
    status.openShardCount: integer
    status.retentionPeriodHours: integer
    status.streamCreationTimestamp: string
    status.streamStatus: string
