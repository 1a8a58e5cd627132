updatable:
  HostedZone status.config.privateZone: status shows what AWS reports, and the field in spec is immutable
