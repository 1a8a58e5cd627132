apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: RegexPatternSet
metadata:
  name: orders
spec:
  name: orders
  scope: REGIONAL
  description: first
  regularExpressionList:
    - regexString: ^/admin
