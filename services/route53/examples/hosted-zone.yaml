apiVersion: route53.services.k8s.aws/v1alpha1
kind: HostedZone
metadata:
  name: example
spec:
  name: example.com
  hostedZoneConfig:
    comment: The storefront
  tags:
    team: checkout
