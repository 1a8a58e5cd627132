apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPool
metadata:
  name: customers
spec:
  name: customers
---
apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPoolClient
metadata:
  name: shop
spec:
  clientName: shop
  userPoolRef: {from: {name: customers}}
  generateSecret: true
  explicitAuthFlows: [ALLOW_USER_SRP_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
  supportedIdentityProviders: [COGNITO]
  allowedOAuthFlowsUserPoolClient: true
  allowedOAuthFlows: [code]
  allowedOAuthScopes: [openid, email]
  callbackURLs: [https://shop.example.com/signed-in]
