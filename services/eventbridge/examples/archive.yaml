apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata:
  name: invoices
spec:
  name: invoices
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Archive
metadata:
  name: invoices
spec:
  name: invoices
  description: Keeps invoices
  eventSourceRef:
    from:
      name: invoices
  retentionDays: 30
