apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: Dashboard
metadata:
  name: shop
spec:
  dashboardName: shop
  dashboardBody: |
    {"widgets": [{"type": "text", "width": 6, "height": 2, "properties": {"markdown": "Orders"}}]}
