apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
# It lists no targets, and so leaves alone those that ECS or an Auto Scaling group registers.
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata:
  name: orders
spec:
  name: orders
  vpcRef: {from: {name: main}}
  targetType: ip
  protocol: HTTP
  port: 8080
  healthCheckPath: /healthz
  attributes:
    - {key: deregistration_delay.timeout_seconds, value: "30"}
