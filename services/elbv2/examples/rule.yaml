apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlocks: [10.0.0.0/16]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: private-a
spec:
  vpcRef: {from: {name: main}}
  availabilityZone: us-west-2a
  cidrBlock: 10.0.1.0/24
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: private-b
spec:
  vpcRef: {from: {name: main}}
  availabilityZone: us-west-2b
  cidrBlock: 10.0.2.0/24
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: LoadBalancer
metadata:
  name: shop
spec:
  name: shop
  scheme: internal
  subnetRefs:
    - from: {name: private-a}
    - from: {name: private-b}
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata:
  name: http
spec:
  loadBalancerRef: {from: {name: shop}}
  protocol: HTTP
  port: 80
  defaultActions:
    - type: fixed-response
      fixedResponseConfig: {statusCode: "404", contentType: text/plain}
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata:
  name: orders
spec:
  name: orders
  vpcRef: {from: {name: main}}
  targetType: ip
  protocol: HTTP
  port: 8080
  healthCheckPath: /healthz
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: orders
spec:
  listenerRef: {from: {name: http}}
  priority: 10
  conditions:
    - field: path-pattern
      pathPatternConfig: {values: [/orders/*]}
  actions:
    - type: forward
      targetGroupRef: {from: {name: orders}}
