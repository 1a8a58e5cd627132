apiVersion: route53.services.k8s.aws/v1alpha1
kind: HealthCheck
metadata:
  name: orders
spec:
  healthCheckConfig:
    type: HTTPS
    fullyQualifiedDomainName: example.com
    resourcePath: /first
  tags: {team: orders}
