Cluster:
  spec.encryptionInfo.encryptionAtRest: &shared The create and the update share a shape, and MSK refuses this in an update.
ServerlessCluster:
  spec.provisioned.encryptionInfo.encryptionAtRest: *shared
