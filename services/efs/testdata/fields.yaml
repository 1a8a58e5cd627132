FileSystem:
  # The create sets it, and the modelled reads keep no status.
  status: {mayReplicateToExisting: true}
  setups:
    - {fields: [spec.backupPolicy.status], values: [DISABLED, ENABLED]}
  refusedOnEdit:
    spec.replicationConfiguration: A replication must be ended, with [], before another is written.
