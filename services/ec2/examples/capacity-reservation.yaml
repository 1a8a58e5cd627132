apiVersion: ec2.services.k8s.aws/v1alpha1
kind: CapacityReservation
metadata:
  name: web
spec:
  availabilityZone: us-west-2a
  instanceType: m5.large
  instancePlatform: Linux/UNIX
  instanceCount: 2
