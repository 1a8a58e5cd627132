apiVersion: ecr.services.k8s.aws/v1alpha1
kind: Repository
metadata:
  name: storefront
spec:
  name: storefront
  imageTagMutability: IMMUTABLE
  imageScanningConfiguration:
    scanOnPush: true
  lifecyclePolicy: |
    {
      "rules": [{
        "rulePriority": 1,
        "description": "Expire untagged images after two weeks",
        "selection": {"tagStatus": "untagged", "countType": "sinceImagePushed", "countUnit": "days", "countNumber": 14},
        "action": {"type": "expire"}
      }]
    }
  tags:
    team: checkout
