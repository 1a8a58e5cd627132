# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
GlobalCluster:
  spec.sourceDBClusterIdentifier rds/DBCluster: A reference would hold the cluster, and RDS deletes no global cluster that has one.
