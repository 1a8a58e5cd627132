apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: CachePolicy
metadata:
  name: assets
spec:
  cachePolicyConfig:
    name: assets
    comment: Caches by version
    minTTL: 0
    parametersInCacheKeyAndForwardedToOrigin:
      enableAcceptEncodingGzip: true
      cookiesConfig: {cookieBehavior: none}
      headersConfig: {headerBehavior: none}
      queryStringsConfig:
        queryStringBehavior: whitelist
        queryStrings:
          items: [version]
