apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: IPSet
metadata:
  name: office
spec:
  name: office
  scope: REGIONAL
  ipAddressVersion: IPV4
  addresses: [192.0.2.0/24]
