apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: ResponseHeadersPolicy
metadata:
  name: secure
spec:
  responseHeadersPolicyConfig:
    name: secure
    comment: Keeps browsers on HTTPS
    securityHeadersConfig:
      strictTransportSecurity: {accessControlMaxAgeSec: 31536000, override: true}
    customHeadersConfig:
      items:
        - {header: X-Team, value: shop, override: false}
