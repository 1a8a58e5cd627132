# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
Distribution:
  spec.distributionConfig.logging.bucket s3/Bucket: &host It takes a host name, which a substitution makes from the bucket's name.
  spec.distributionConfig.origins.items[].domainName s3/Bucket: *host
