apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: app
  finalizers: [finalizers.ec2.services.k8s.aws/VPC]
spec:
  cidrBlocks: [10.0.0.0/16]
  enableDNSHostnames: false
  enableDNSSupport: true
  instanceTenancy: default
  disallowSecurityGroupDefaultRules: false
  tags:
    - {key: team, value: checkout}
status:
  ackResourceMetadata: {ownerAccountID: "$ACCOUNT", region: $REGION}
  isDefault: false
  ownerID: "$ACCOUNT"
  state: available
  vpcID: $ID
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
