# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
Cluster:
  spec.name ecr/Repository: It is the cluster's own name. Some templates merely give a repository the same one.
