apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpointServiceConfiguration
metadata:
  name: api
spec:
  acceptanceRequired: true
  networkLoadBalancerARNs:
    - arn:aws:elasticloadbalancing:us-west-2:111122223333:loadbalancer/net/api/0123456789abcdef
  allowedPrincipals:
    - arn:aws:iam::444455556666:root
