apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Distribution
metadata:
  name: template
spec:
  distributionConfig:
    connectionMode: tenant-only
    enabled: true
    tenantConfig:
      parameterDefinitions:
        - name: folder
          definition:
            stringSchema: {required: true}
    origins:
      items:
        - id: sites
          domainName: sites.example.com
          originPath: /{{folder}}
          customOriginConfig: {httpPort: 80, httpSPort: 443, originProtocolPolicy: https-only}
    defaultCacheBehavior:
      targetOriginID: sites
      viewerProtocolPolicy: redirect-to-https
      cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6
---
apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: DistributionTenant
metadata:
  name: bakery
spec:
  name: bakery
  distributionRef: {from: {name: template}}
  enabled: true
  domains:
    - domain: bakery.example.com
  parameters:
    - {name: folder, value: bakery}
  managedCertificateRequest:
    validationTokenHost: cloudfront
