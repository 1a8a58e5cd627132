apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: orders
spec:
  clusterName: orders
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata:
  name: orders
spec:
  cluster: orders
  serviceName: web
  deploymentController: {type: EXTERNAL}
  desiredCount: 0
  healthCheckGracePeriodSeconds: 10
