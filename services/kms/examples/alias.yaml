apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata:
  name: invoices
spec:
  description: Encrypts invoices
---
apiVersion: kms.services.k8s.aws/v1alpha1
kind: Alias
metadata:
  name: invoices
spec:
  name: alias/invoices
  targetKeyRef:
    from:
      name: invoices
