apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata:
  name: app
  finalizers: [finalizers.dynamodb.services.k8s.aws/Table]
spec:
  tableName: app
  attributeDefinitions:
    - {attributeName: id, attributeType: S}
  keySchema:
    - {attributeName: id, keyType: HASH}
  billingMode: PAY_PER_REQUEST
  provisionedThroughput: {readCapacityUnits: 0, writeCapacityUnits: 0}
  deletionProtectionEnabled: false
  tableClass: STANDARD
  sseSpecification: {enabled: false}
  streamSpecification: {streamEnabled: false}
  timeToLive: {enabled: false}
  continuousBackups: {pointInTimeRecoveryEnabled: false}
  tags:
    - {key: team, value: checkout}
status:
  ackResourceMetadata: {arn: "$ARN", ownerAccountID: "$ACCOUNT", region: $REGION}
  creationDateTime: "$CREATED"
  itemCount: 0
  tableID: "$ID"
  tableSizeBytes: 0
  tableStatus: ACTIVE
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
