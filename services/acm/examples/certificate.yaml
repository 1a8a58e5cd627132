apiVersion: route53.services.k8s.aws/v1alpha1
kind: HostedZone
metadata:
  name: example
spec:
  name: example.com
---
# ACM issues the certificate once public DNS has this record, and renews it while the record stays.
apiVersion: route53.services.k8s.aws/v1alpha1
kind: RecordSet
metadata:
  name: storefront-validation
spec:
  hostedZoneRef: {from: {name: example}}
  name: $(name)
  recordType: CNAME
  ttl: 300
  resourceRecords:
    - value: $(value)
  substitutions:
    name:
      objectFieldRef: {service: acm, kind: Certificate, name: storefront, fieldPath: "status.domainValidations[0].resourceRecord.name"}
    value:
      objectFieldRef: {service: acm, kind: Certificate, name: storefront, fieldPath: "status.domainValidations[0].resourceRecord.value"}
---
apiVersion: acm.services.k8s.aws/v1alpha1
kind: Certificate
metadata:
  name: storefront
spec:
  domainName: example.com
  # A name and its wildcard have the same validation record.
  subjectAlternativeNames: ["*.example.com"]
  tags:
    team: checkout
