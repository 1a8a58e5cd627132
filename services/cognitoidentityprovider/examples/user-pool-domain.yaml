apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPool
metadata:
  name: customers
spec:
  name: customers
---
apiVersion: cognitoidentityprovider.services.k8s.aws/v1alpha1
kind: UserPoolDomain
metadata:
  name: sign-in
spec:
  domain: example-shop
  userPoolRef: {from: {name: customers}}
