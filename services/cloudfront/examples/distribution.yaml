apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Distribution
metadata:
  name: shop
spec:
  distributionConfig:
    comment: Serves the shop
    enabled: true
    origins:
      items:
        - id: shop
          domainName: origin.shop.example.com
          customOriginConfig: {httpPort: 80, httpSPort: 443, originProtocolPolicy: https-only}
    defaultCacheBehavior:
      targetOriginID: shop
      viewerProtocolPolicy: redirect-to-https
      # AWS's policy CachingOptimized.
      cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6
  tags:
    team: shop
