{{- /* [[.Header]] */ -}}
{{- if or .Values.metrics.service.create .Values.metrics.serviceMonitor.create }}
apiVersion: v1
kind: Service
metadata:
  name: {{ printf "%s-metrics" (include "controller.shortened" (list 55 (include "controller.fullname" . | replace "." "-"))) | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
spec:
  type: {{ .Values.metrics.service.type | quote }}
  selector: {{- include "controller.selectorLabels" . | nindent 4 }}
  ports:
    - name: metricsport
      port: 8080
      targetPort: http
{{- end }}
