apiVersion: ecr.services.k8s.aws/v1alpha1
kind: PullThroughCacheRule
metadata:
  name: docker-hub
spec:
  ecrRepositoryPrefix: docker-hub
  upstreamRegistryURL: registry-1.docker.io
  # A secret of yours with Docker Hub credentials. Its name must start with ecr-pullthroughcache/.
  credentialARN: arn:aws:secretsmanager:us-west-2:111122223333:secret:ecr-pullthroughcache/docker-hub
