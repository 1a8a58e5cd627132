apiVersion: rds.services.k8s.aws/v1alpha1
kind: GlobalCluster
metadata:
  name: worldwide
spec:
  globalClusterIdentifier: worldwide
  engine: aurora-postgresql
  engineVersion: "16.4"
  storageEncrypted: true
