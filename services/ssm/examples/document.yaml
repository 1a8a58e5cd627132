apiVersion: ssm.services.k8s.aws/v1alpha1
kind: Document
metadata:
  name: restart
spec:
  name: restart-storefront
  documentType: Command
  documentFormat: YAML
  content: |
    schemaVersion: "2.2"
    description: Restarts the storefront
    mainSteps:
      - action: aws:runShellScript
        name: restart
        inputs:
          runCommand: [systemctl restart storefront]
