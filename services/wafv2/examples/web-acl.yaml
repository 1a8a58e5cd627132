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
kind: WebACL
metadata:
  name: shop
spec:
  name: shop
  description: Guards the shop
  scope: REGIONAL
  defaultAction: {allow: {}}
  visibilityConfig: {metricName: shop, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
  rules:
    - name: common
      priority: 10
      overrideAction: {none: {}}
      visibilityConfig: {metricName: common, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
      statement:
        managedRuleGroupStatement: {vendorName: AWS, name: AWSManagedRulesCommonRuleSet}
    - name: office
      priority: 0
      action: {allow: {}}
      visibilityConfig: {metricName: office, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
      statement:
        ipSetReferenceStatement:
          ipSetRef: {from: {name: office}}
    - name: flood
      priority: 20
      action: {block: {}}
      visibilityConfig: {metricName: flood, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
      statement:
        rateBasedStatement: {aggregateKeyType: IP, limit: 2000}
