apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPool
metadata:
  name: customers
spec:
  name: customers
  autoVerifiedAttributes: [email]
  policies:
    passwordPolicy:
      minimumLength: 12
      requireLowercase: true
      requireNumbers: true
      requireUppercase: true
  schema:
    - {name: email, attributeDataType: String, required: true, mutable: true}
    - {name: plan, attributeDataType: String, mutable: true}
  tags:
    team: shop
