apiVersion: lambda.services.k8s.aws/v1alpha1
kind: LayerVersion
metadata:
  name: helpers-first
spec:
  layerName: helpers
  description: Shared helpers
  compatibleRuntimes: [python3.13]
  content:
    zipFile: UEsDBBQAAAAAAAAAIVqDPgQ9MAAAADAAAAAGAAAAYXBwLnB5ZGVmIGhhbmRsZXIoZXZlbnQsIGNvbnRleHQpOgogICAgcmV0dXJuICJoZWxsbyIKUEsBAhQDFAAAAAAAAAAhWoM+BD0wAAAAMAAAAAYAAAAAAAAAAAAAAKQBAAAAAGFwcC5weVBLBQYAAAAAAQABADQAAABUAAAAAAA=
