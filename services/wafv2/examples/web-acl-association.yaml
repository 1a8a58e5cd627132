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
---
apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: WebACLAssociation
metadata:
  name: shop
spec:
  webACLRef: {from: {name: shop}}
  # Or name an object, with loadBalancerRef or userPoolRef.
  resourceARN: arn:aws:elasticloadbalancing:us-west-2:111122223333:loadbalancer/app/shop/50dc6c495c0c9188
