apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata:
  name: shop
spec:
  name: shop
  protocolType: HTTP
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Stage
metadata:
  name: live
spec:
  apiRef: {from: {name: shop}}
  stageName: live
  autoDeploy: true
  description: What customers use
  defaultRouteSettings:
    throttlingBurstLimit: 100
    throttlingRateLimit: 50
  stageVariables:
    backend: blue
  tags:
    team: shop
