apiVersion: route53.services.k8s.aws/v1alpha1
kind: HealthCheck
metadata:
  name: storefront
spec:
  healthCheckConfig:
    type: HTTPS
    fullyQualifiedDomainName: www.example.com
    port: 443
    resourcePath: /healthz
