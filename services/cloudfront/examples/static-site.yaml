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
---
apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: OriginAccessControl
metadata:
  name: assets
spec:
  originAccessControlConfig:
    name: assets
    description: Signs for the bucket
    originAccessControlOriginType: s3
    signingBehavior: always
    signingProtocol: sigv4
---
apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Distribution
metadata:
  name: assets
spec:
  distributionConfig:
    comment: Serves the shop
    enabled: true
    defaultRootObject: index.html
    origins:
      items:
        - id: assets
          domainName: shop-assets.s3.us-west-2.amazonaws.com
          s3OriginConfig: {originAccessIdentity: ""}
          originAccessControlRef: {from: {name: assets}}
    defaultCacheBehavior:
      targetOriginID: assets
      viewerProtocolPolicy: redirect-to-https
      compress: true
      cachePolicyRef: {from: {name: assets}}
    customErrorResponses:
      items:
        - {errorCode: 403, responseCode: "200", responsePagePath: /index.html}
