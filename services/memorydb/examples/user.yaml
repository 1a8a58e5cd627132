apiVersion: v1
kind: Secret
metadata:
  name: app-password
stringData:
  password: change-me-before-use
---
apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: User
metadata:
  name: app
spec:
  name: app
  accessString: on ~orders:* +@read +@write
  authenticationMode:
    type_: password
    passwords:
      - {name: app-password, key: password}
