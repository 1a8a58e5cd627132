apiVersion: ec2.services.k8s.aws/v1alpha1
kind: TransitGateway
metadata:
  name: hub
spec:
  description: Joins the VPCs
  options:
    amazonSideASN: 64512
    dnsSupport: enable
