Bucket:
  notSentAtCreate:
    spec.createBucketConfiguration.bucket: &directory It describes a directory bucket, which is refused.
    spec.createBucketConfiguration.location: *directory
    spec.createBucketConfiguration.locationConstraint: The object's region is sent, and any other is refused.
