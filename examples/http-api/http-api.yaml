apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata:
  name: hello
spec:
  name: hello
  protocolType: HTTP
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Stage
metadata:
  name: hello
spec:
  apiRef: {from: {name: hello}}
  stageName: $default
  autoDeploy: true
  defaultRouteSettings:
    throttlingBurstLimit: 10
    throttlingRateLimit: 5
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Route
metadata:
  name: hello
spec:
  apiRef: {from: {name: hello}}
  routeKey: GET /hello
  targetRef: {from: {name: hello}}
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Integration
metadata:
  name: hello
spec:
  apiRef: {from: {name: hello}}
  integrationType: AWS_PROXY
  payloadFormatVersion: "2.0"
  functionRef: {from: {name: hello}}
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Function
metadata:
  name: hello
spec:
  name: hello
  roleRef: {from: {name: hello-function}}
  runtime: python3.13
  handler: app.handler
  # This API, and no other, may call the function.
  permissions:
    - statementID: api
      action: lambda:InvokeFunction
      principal: apigateway.amazonaws.com
      apiRef: {from: {name: hello}}
  environment:
    variables:
      OWN_URL: $(endpoint)/hello
  substitutions:
    endpoint:
      objectFieldRef: {service: apigatewayv2, kind: API, name: hello, fieldPath: status.apiEndpoint}
  code:
    # A zip of app.py, whose handler returns "hello", in base64.
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
---
# The function runs as this role, which allows nothing.
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: hello-function
spec:
  name: hello-function
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
