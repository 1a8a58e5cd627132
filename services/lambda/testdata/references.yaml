# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
EventSourceMapping:
  spec.eventSourceARN dynamodb/GlobalTable: CloudFormation's global table is a Table with replicas here. The legacy kind has no stream.
