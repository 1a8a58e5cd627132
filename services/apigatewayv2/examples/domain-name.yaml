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
  tags:
    team: shop
