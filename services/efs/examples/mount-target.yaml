apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata:
  name: media
spec:
  encrypted: true
---
apiVersion: efs.services.k8s.aws/v1alpha1
kind: MountTarget
metadata:
  name: media-a
spec:
  fileSystemRef: {from: {name: media}}
  subnetID: subnet-0a1b2c3d4e5f60001
  securityGroups: [sg-0a1b2c3d4e5f60001]
