apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: ParameterGroup
metadata:
  name: orders
spec:
  name: orders
  family: memorydb_valkey7
  parameterNameValues:
    - {parameterName: activedefrag, parameterValue: "yes"}
