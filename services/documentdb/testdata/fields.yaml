DBCluster:
  notSentAtCreate:
    spec.destinationRegion: The call goes to this region, so any other than the object's is refused.
