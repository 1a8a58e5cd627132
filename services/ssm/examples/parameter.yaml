apiVersion: ssm.services.k8s.aws/v1alpha1
kind: Parameter
metadata:
  name: greeting
spec:
  name: /storefront/greeting
  type: String
  value: hello
  description: What the home page says
  tags:
    team: checkout
