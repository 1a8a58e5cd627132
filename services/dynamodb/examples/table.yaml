apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata:
  name: orders
spec:
  tableName: orders
  billingMode: PAY_PER_REQUEST
  attributeDefinitions:
    - {attributeName: id, attributeType: S}
    - {attributeName: customer, attributeType: S}
    # YAML reads a bare N as false.
    - {attributeName: placedAt, attributeType: "N"}
  keySchema:
    - {attributeName: id, keyType: HASH}
  globalSecondaryIndexes:
    - indexName: by-customer
      keySchema:
        - {attributeName: customer, keyType: HASH}
        - {attributeName: placedAt, keyType: RANGE}
      projection: {projectionType: ALL}
  streamSpecification: {streamEnabled: true, streamViewType: NEW_AND_OLD_IMAGES}
  timeToLive: {enabled: true, attributeName: expiresAt}
  continuousBackups: {pointInTimeRecoveryEnabled: true}
  tableClass: STANDARD
  tags:
    team: checkout
