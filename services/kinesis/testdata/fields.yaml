Stream:
  arn: arn:aws:kinesis:us-west-2:111122223333:stream/value1
