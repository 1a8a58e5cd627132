apiVersion: glue.services.k8s.aws/v1alpha1
kind: Database
metadata:
  name: orders
spec:
  databaseInput: {name: orders}
---
apiVersion: glue.services.k8s.aws/v1alpha1
kind: Table
metadata:
  name: orders
spec:
  databaseName: orders
  name: lines
  tableInput: {name: lines, description: first}
