FileSystem:
  setups:
    - {fields: [spec.backupPolicy.status], values: [DISABLED, ENABLED]}
  refusedOnEdit:
    spec.replicationConfiguration: A replication must be ended, with [], before another is written.
