moto: kinesis
kinds:
  ResourcePolicy:
    spec: {resourceARN: "${Stream.arn}", policy: '{"Id": "first"}'}
    notMade: the read of a missing policy succeeds with {}, so only a hook could make one
  Stream:
    # moto's DescribeStream leaves out the mode.
    spec: {name: orders, shardCount: 1, tags: {team: first}}
    edit: {tags: {team: second}}
    correction: createKeepsTags
lacks:
  Channel: CreateChannel
  Queue: CreateQueue
  StreamConsumer: ListTagsForResource
