apiVersion: iam.services.k8s.aws/v1alpha1
kind: ServiceLinkedRole
metadata:
  name: batch-scaling
spec:
  awsServiceName: autoscaling.amazonaws.com
  customSuffix: batch
  description: Scales the batch workers
