apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata:
  name: pets
spec:
  description: The pet store
  failOnWarnings: true
  body: |
    openapi: 3.0.1
    info: {title: pets, version: "1"}
    paths:
      /pets:
        get:
          responses:
            default: {description: The pets}
          x-amazon-apigateway-integration:
            type: HTTP_PROXY
            httpMethod: GET
            uri: https://backend.example.com/pets
            payloadFormatVersion: "1.0"
