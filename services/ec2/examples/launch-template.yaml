apiVersion: ec2.services.k8s.aws/v1alpha1
kind: LaunchTemplate
metadata:
  name: web
spec:
  name: web
  data:
    imageID: ami-12c6146b # Use an image of your region.
    instanceType: t3.micro
