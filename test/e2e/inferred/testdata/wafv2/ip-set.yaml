apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: IPSet
metadata:
  name: orders
spec:
  name: orders
  scope: REGIONAL
  description: first
  ipAddressVersion: IPV4
  addresses: [192.0.2.0/24]
  tags: {team: orders}
