apiVersion: ecr.services.k8s.aws/v1alpha1
kind: Repository
metadata:
  name: app
  finalizers: [finalizers.ecr.services.k8s.aws/Repository]
spec:
  name: app
  registryID: "$ACCOUNT"
  encryptionConfiguration: {encryptionType: AES256}
  imageScanningConfiguration: {scanOnPush: false}
  imageTagMutability: MUTABLE
  tags:
    - {key: team, value: checkout}
status:
  ackResourceMetadata: {arn: "$ARN", ownerAccountID: "$ACCOUNT", region: $REGION}
  createdAt: "$CREATED"
  repositoryURI: $ID
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
