FileSystem:
  # Without it, the write first asks for the destination's size.
  status: {mayOverwriteDestination: true}
  setups:
    - {fields: [spec.backupPolicy.status], values: [DISABLED, ENABLED]}
  refusedOnEdit:
    spec.replicationConfiguration: A replication must be ended, with [], before another is written.
