apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: IPSet
metadata:
  name: office
spec:
  name: office
  scope: REGIONAL
  ipAddressVersion: IPV4
  addresses: [192.0.2.0/24]
---
apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata:
  name: admin
spec:
  name: admin
  description: Guards the admin pages
  scope: REGIONAL
  capacity: 50
  visibilityConfig: {metricName: admin, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
  substitutions:
    office:
      objectFieldRef: {service: wafv2, kind: IPSet, name: office}
  rules:
    - name: office-only
      priority: 0
      action: {block: {}}
      visibilityConfig: {metricName: office-only, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
      statement:
        andStatement:
          statements:
            - regexMatchStatement:
                fieldToMatch: {uriPath: {}}
                regexString: ^/admin
                textTransformations: [{priority: 0, type: NORMALIZE_PATH}]
            - notStatement:
                statement:
                  ipSetReferenceStatement: {arn: $(office)}
