apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBClusterParameterGroup
metadata:
  name: tuned
spec:
  name: tuned
  description: Logs slow statements
  family: aurora-postgresql16
  parameterOverrides:
    log_min_duration_statement: "500"
    max_connections: "200"
