apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBParameterGroup
metadata:
  name: tuned
spec:
  name: tuned
  description: Logs slow statements
  family: postgres16
  parameterOverrides:
    log_min_duration_statement: "500"
    max_connections: "200"
