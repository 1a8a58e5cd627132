LoadBalancer:
  "spec.attributes[].value s3/Bucket": Most attributes are no bucket. A substitution gives one's name.
