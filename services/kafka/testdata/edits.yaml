# Edits of several writes, or that make a revision. The suite interrupts each write.
cluster.yaml:
  - spec:
      numberOfBrokerNodes: 4
      enhancedMonitoring: PER_BROKER
      brokerNodeGroupInfo: {storageInfo: {ebsStorageInfo: {volumeSize: 200}}}
