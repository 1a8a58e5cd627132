apiVersion: ec2.services.k8s.aws/v1alpha1
kind: LaunchTemplate
metadata:
  name: web
spec:
  name: web
  data:
    imageID: ami-12c6146b
    instanceType: t3.micro
---
apiVersion: autoscaling.services.k8s.aws/v1alpha1
kind: AutoScalingGroup
metadata:
  name: web
spec:
  name: web
  launchTemplate:
    launchTemplateRef: {from: {name: web}}
    version: $Latest
  availabilityZones: [us-west-2a, us-west-2b]
  minSize: 1
  maxSize: 4
  tags:
    Name: web
