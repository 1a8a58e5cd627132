Function:
  notSentAtCreate: &function
    spec.code.sha256: AWS takes no digest. An edit sends the code again.
    spec.functionEventInvokeConfig.functionName: &own The object's own is sent, and the read that follows refuses any other.
    spec.functionEventInvokeConfig.qualifier: *own
  notSentOnEdit: *function
Alias: &qualified
  notSentAtCreate: &targets
    spec.functionEventInvokeConfig.functionName: *own
    spec.functionEventInvokeConfig.qualifier: *own
    spec.provisionedConcurrencyConfig.functionName: *own
    spec.provisionedConcurrencyConfig.qualifier: *own
  notSentOnEdit: *targets
Version: *qualified
EventSourceMapping:
  refusedOnEdit:
    spec.documentDBEventSourceConfig.collectionName: &named UpdateEventSourceMapping refuses both names (aws/aws-cli#7756).
    spec.documentDBEventSourceConfig.databaseName: *named
LayerVersion:
  arn: arn:aws:lambda:us-west-2:111122223333:layer:helpers:1
