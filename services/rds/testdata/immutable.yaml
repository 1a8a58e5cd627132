DBCluster:
  spec.engineMode: AWS changes it only to migrate a Serverless v1 cluster, and cannot change it back. An edit does not start that.
DBInstance:
  spec.engine: AWS changes it only to convert an Oracle database to a container database, and cannot change it back. An edit does not start that.
