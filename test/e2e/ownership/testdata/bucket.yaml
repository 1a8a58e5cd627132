apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: app
  finalizers: [finalizers.s3.services.k8s.aws/Bucket]
spec:
  name: $NAME
  acl: private
  createBucketConfiguration: {locationConstraint: $REGION}
  versioning: {status: Enabled}
  requestPayment: {payer: BucketOwner}
  accelerate: {}
  logging: {}
  tagging:
    tagSet:
      - {key: team, value: checkout}
status:
  ackResourceMetadata: {arn: "$ARN", ownerAccountID: "$ACCOUNT", region: $REGION}
  location: http://$NAME.s3.amazonaws.com/
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
