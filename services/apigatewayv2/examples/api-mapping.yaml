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
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: DomainName
metadata:
  name: api
spec:
  domainName: api.example.com
  domainNameConfigurations:
    - certificateARN: arn:aws:acm:us-west-2:111122223333:certificate/11111111-2222-3333-4444-555555555555
      endpointType: REGIONAL
      securityPolicy: TLS_1_2
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: APIMapping
metadata:
  name: shop
spec:
  domainRef: {from: {name: api}}
  apiRef: {from: {name: shop}}
  stageRef: {from: {name: live}}
  apiMappingKey: v1
