apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: app
  finalizers: [finalizers.iam.services.k8s.aws/Role]
spec:
  name: app
  path: /
  maxSessionDuration: 3600
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": ["ec2.amazonaws.com"]}, "Action": ["sts:AssumeRole"]}]
    }
  inlinePolicies: {}
  policies: ["arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess"]
  tags:
    - {key: team, value: checkout}
status:
  ackResourceMetadata: {arn: "$ARN", ownerAccountID: "$ACCOUNT", region: $REGION}
  createDate: "$CREATED"
  roleID: $ID
  roleLastUsed: {}
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
    - {type: Ready, status: "True", lastTransitionTime: "2025-03-01T10:00:00Z"}
