apiVersion: route53.services.k8s.aws/v1alpha1
kind: HostedZone
metadata:
  name: example
spec:
  name: example.com
---
apiVersion: route53.services.k8s.aws/v1alpha1
kind: RecordSet
metadata:
  name: www
spec:
  hostedZoneRef: {from: {name: example}}
  # A name within the zone, such as www, will do too.
  name: www.example.com.
  recordType: A
  ttl: 300
  resourceRecords:
    - value: 192.0.2.10
