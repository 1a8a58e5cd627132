apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: app
  finalizers: [finalizers.ec2.services.k8s.aws/SecurityGroup]
spec:
  name: app
  description: Web servers
  vpcID: $VPC
  ingressRules:
    - ipProtocol: tcp
      fromPort: 443
      toPort: 443
      ipRanges: [{cidrIP: 10.0.0.0/16}, {cidrIP: 10.1.0.0/16}]
  egressRules:
    - ipProtocol: "-1"
      ipRanges: [{cidrIP: 0.0.0.0/0}]
  tags:
    - {key: team, value: checkout}
status:
  ackResourceMetadata: {ownerAccountID: "$ACCOUNT", region: $REGION}
  id: $ID
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
