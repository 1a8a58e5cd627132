apiVersion: v1
kind: Secret
metadata:
  name: reader-login
stringData:
  password: replace-with-a-long-random-password
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata:
  name: reader
spec:
  userID: reader
  userName: reader
  engine: valkey
  accessString: on ~shop:* +@read
  passwords:
    - {name: reader-login, key: password}
