apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ManagedPrefixList
metadata:
  name: offices
spec:
  name: offices
  addressFamily: IPv4
  maxEntries: 2
  entries:
    - cidr: 192.0.2.0/24
      description: Lisbon
    - cidr: 198.51.100.0/24
      description: Oslo
