# Edits of several writes, or that make a revision. The suite interrupts each write.
cluster.yaml:
  - spec: {nodeType: db.t4g.medium, numReplicasPerShard: 2}
