{{- /* [[.Header]] */ -}}
{{- $monitor := .Values.metrics.serviceMonitor }}
{{- if $monitor.create }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "controller.fullname" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "controller.labels" (list . $monitor.labels) | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "controller.selectorLabels" . | nindent 6 }}
  endpoints:
    - port: metricsport
      path: /metrics
      # The metrics have a label "service" of their own, which Prometheus would rename.
      honorLabels: true
      {{- with $monitor.interval }}
      interval: {{ quote . }}
      {{- end }}
{{- end }}
