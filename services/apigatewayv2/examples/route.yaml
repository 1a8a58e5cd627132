apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata:
  name: shop
spec:
  name: shop
  protocolType: HTTP
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Integration
metadata:
  name: orders
spec:
  apiRef: {from: {name: shop}}
  description: The order service
  integrationType: HTTP_PROXY
  integrationMethod: ANY
  integrationURI: https://backend.example.com/orders
  payloadFormatVersion: "1.0"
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
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Route
metadata:
  name: orders
spec:
  apiRef: {from: {name: shop}}
  routeKey: GET /orders
  targetRef: {from: {name: orders}}
  authorizationType: JWT
  authorizerRef: {from: {name: customers}}
