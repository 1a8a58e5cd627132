apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata:
  name: invoices
spec:
  tableName: invoices
  billingMode: PAY_PER_REQUEST
  attributeDefinitions:
    - {attributeName: id, attributeType: S}
  keySchema:
    - {attributeName: id, keyType: HASH}
---
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Backup
metadata:
  name: invoices-year-end
spec:
  backupName: year-end
  tableName: invoices
