LogGroup:
  plural: loggroups
  fields:
    spec.kmsKeyID: string
    spec.kmsKeyRef: ref
    spec.name: string
    spec.retentionDays: integer
    spec.subscriptionFilters[].destinationARN: string
    spec.subscriptionFilters[].distribution: string
    spec.subscriptionFilters[].filterName: string
    spec.subscriptionFilters[].filterPattern: string
    spec.subscriptionFilters[].roleARN: string
    spec.tags{}: string
    status.creationTime: integer
    status.dataProtectionStatus: string
    status.metricFilterCount: integer
    status.retentionInDays: integer
    status.storedBytes: integer
