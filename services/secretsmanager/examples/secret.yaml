apiVersion: v1
kind: Secret
metadata:
  name: payments
stringData:
  apiKey: replace-this-value
---
apiVersion: secretsmanager.services.k8s.aws/v1alpha1
kind: Secret
metadata:
  name: payments
spec:
  name: storefront/payments
  description: The key of the payment provider
  secretString:
    name: payments
    key: apiKey
  tags:
    team: checkout
