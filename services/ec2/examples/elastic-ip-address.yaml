apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ElasticIPAddress
metadata:
  name: outbound
spec:
  tags:
    Name: outbound
