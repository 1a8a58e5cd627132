apiVersion: ecr.services.k8s.aws/v1alpha1
kind: RepositoryCreationTemplate
metadata:
  name: docker-hub
spec:
  prefix: docker-hub
  description: Images cached from Docker Hub
  appliedFor:
    - PULL_THROUGH_CACHE
  imageTagMutability: IMMUTABLE
  encryptionConfiguration:
    encryptionType: AES256
