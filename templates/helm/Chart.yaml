# [[.Header]]
apiVersion: v2
name: [[.Service]]-chart
description: [[printf "Manages %s resources as Kubernetes objects" .Title | printf "%q"]]
type: application
version: [[.ChartVersion]]
appVersion: [[printf "%q" .AppVersion]]
