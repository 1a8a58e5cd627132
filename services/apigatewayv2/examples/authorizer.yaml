apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata:
  name: shop
spec:
  name: shop
  protocolType: HTTP
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Authorizer
metadata:
  name: customers
spec:
  apiRef: {from: {name: shop}}
  name: customers
  authorizerType: JWT
  identitySource: [$request.header.Authorization]
  jwtConfiguration:
    issuer: https://login.example.com
    audience: [shop]
