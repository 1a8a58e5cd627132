apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata:
  name: reports
spec:
  description: Encrypts reports
---
apiVersion: kms.services.k8s.aws/v1alpha1
kind: Grant
metadata:
  name: report-reader
spec:
  keyRef:
    from:
      name: reports
  granteePrincipal: arn:aws:iam::111122223333:role/report-reader
  operations: [Decrypt]
  constraints:
    encryptionContextSubset:
      department: finance
