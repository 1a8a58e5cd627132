apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Function
metadata:
  name: pass
  annotations:
    cloudfront.services.k8s.aws/auto-publish: "true"
spec:
  name: pass
  # In base64: function handler(event) { return event.request; }
  functionCode: ZnVuY3Rpb24gaGFuZGxlcihldmVudCkgeyByZXR1cm4gZXZlbnQucmVxdWVzdDsgfQ==
  functionConfig:
    comment: Passes requests on
    runtime: cloudfront-js-2.0
