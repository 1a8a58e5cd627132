apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Configuration
metadata:
  name: strict
spec:
  name: strict
  description: Topics are made on purpose
  # In base64: auto.create.topics.enable=false
  serverProperties: YXV0by5jcmVhdGUudG9waWNzLmVuYWJsZT1mYWxzZQo=
