Table:
  setups:
    - fields: [spec.streamSpecification.streamViewType]
      values: [NEW_IMAGE, OLD_IMAGE, KEYS_ONLY]
    - fields: ["spec.tableReplicas[].kmsMasterKeyID", "spec.tableReplicas[].kmsMasterKeyRef", "spec.tableReplicas[].kmsAliasRef"]
      spec: {sseSpecification: {kmsMasterKeyID: own}}
  notSentOnEdit:
    spec.attributeDefinitions[].attributeName: AWS takes a definition only together with a key that uses it, so it is sent with the new index.
    spec.streamSpecification.streamViewType: &twoWrites >-
      AWS wants the setting switched off first. The new value goes in a second write, once a read shows that; this test's model
      takes the first write for the whole change.
    spec.timeToLive.attributeName: *twoWrites
  refusedOnEdit:
    spec.attributeDefinitions[].attributeType: AWS cannot change the type of an attribute that a key uses.
    spec.globalSecondaryIndexes[].keySchema: &rebuild AWS can only delete the index and build another, and queries fail meanwhile.
    spec.globalSecondaryIndexes[].projection: *rebuild
    spec.vectorIndexes[].dimensions: *rebuild
    spec.vectorIndexes[].distanceFunction: *rebuild
    spec.vectorIndexes[].projection: *rebuild
    spec.vectorIndexes[].searchSchema: *rebuild
    spec.vectorIndexes[].vectorAttribute: *rebuild
