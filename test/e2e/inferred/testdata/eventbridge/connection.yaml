apiVersion: v1
kind: Secret
metadata:
  name: orders
stringData:
  password: not-a-real-password
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Connection
metadata:
  name: orders
spec:
  name: orders
  description: first
  authorizationType: BASIC
  authParameters:
    basicAuthParameters:
      username: orders
      password: {name: orders, key: password}
