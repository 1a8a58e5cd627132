apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata:
  name: reports
spec:
  encrypted: true
---
apiVersion: efs.services.k8s.aws/v1alpha1
kind: AccessPoint
metadata:
  name: monthly
spec:
  fileSystemRef: {from: {name: reports}}
  posixUser: {uid: 1000, gid: 1000}
  rootDirectory:
    path: /monthly
    creationInfo: {ownerUID: 1000, ownerGID: 1000, permissions: "0755"}
  tags:
    team: finance
