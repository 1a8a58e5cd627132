apiVersion: ssm.services.k8s.aws/v1alpha1
kind: PatchBaseline
metadata:
  name: security
spec:
  name: security-updates
  operatingSystem: AMAZON_LINUX_2023
  description: Security updates, after a week
  approvalRules:
    patchRules:
      - approveAfterDays: 7
        patchFilterGroup:
          patchFilters:
            - {key: CLASSIFICATION, values: [Security]}
