Secret:
  notSentOnEdit:
    spec.forceOverwriteReplicaSecret: AWS does not store it, so it is sent with the next new replica.
