# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
Distribution:
  spec.distributionConfig.logging.bucket s3/Bucket: &host It takes a host name, which a substitution makes from the bucket's name.
  spec.distributionConfig.origins.items[].domainName s3/Bucket: *host
  spec.distributionConfig.origins.items[].id elbv2/LoadBalancer: &label It is a name that the user makes up for an origin.
  spec.distributionConfig.originGroups.items[].id elbv2/LoadBalancer: *label
  spec.distributionConfig.cacheBehaviors.items[].targetOriginID elbv2/LoadBalancer: *label
  spec.distributionConfig.defaultCacheBehavior.targetOriginID elbv2/LoadBalancer: *label
  spec.distributionConfig.connectionFunctionAssociation.id elbv2/LoadBalancer: It is the id of a connection function.
