apiVersion: glue.services.k8s.aws/v1alpha1
kind: Database
metadata:
  name: orders
spec:
  databaseInput: {name: orders, description: first}
