apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata:
  name: shop
spec:
  name: shop
  protocolType: HTTP
  description: The shop
  corsConfiguration:
    allowOrigins: [https://shop.example.com]
    allowMethods: [GET, POST]
  tags:
    team: shop
