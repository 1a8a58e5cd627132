# A service on the cluster's own instances. examples/https-service has one on Fargate, behind a load balancer.
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: workers
spec:
  name: workers
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata:
  name: worker
spec:
  family: worker
  containerDefinitions:
    - name: worker
      image: public.ecr.aws/docker/library/busybox:1.37
      command: [sleep, infinity]
      memory: 128
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata:
  name: worker
spec:
  name: worker
  clusterRef: {from: {name: workers}}
  taskDefinitionRef: {from: {name: worker}}
  launchType: EC2
  desiredCount: 2
  deploymentConfiguration:
    deploymentCircuitBreaker: {enable: true, rollback: true}
  tags:
    team: shop
