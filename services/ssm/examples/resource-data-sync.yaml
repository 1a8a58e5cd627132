apiVersion: ssm.services.k8s.aws/v1alpha1
kind: ResourceDataSync
metadata:
  name: explorer
spec:
  syncName: explorer
  syncType: SyncFromSource
  syncSource:
    sourceType: SingleAccountMultiRegions
    sourceRegions: [us-west-2]
