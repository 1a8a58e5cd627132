# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
ScalableTarget:
  spec.resourceID kafka/Cluster: Each service has a form of its own for the id, so all are made by substitutions.
