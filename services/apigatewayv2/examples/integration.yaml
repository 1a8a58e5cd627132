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
