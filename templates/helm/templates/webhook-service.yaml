{{- /* [[.Header]] */ -}}
{{- if include "controller.webhookSecret" . }}
{{- $webhook := .Values.webhook }}
{{- $name := include "controller.webhookName" . }}
apiVersion: v1
kind: Service
metadata:
  name: {{ quote $name }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
spec:
  selector: {{- include "controller.selectorLabels" . | nindent 4 }}
  ports:
    - name: webhook
      port: {{ int $webhook.port }}
      targetPort: webhook
{{- if not $webhook.secretName }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ quote $name }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ quote $name }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
spec:
  secretName: {{ include "controller.webhookSecret" . | quote }}
  dnsNames:
    - {{ printf "%s.%s.svc" $name .Release.Namespace | quote }}
  issuerRef:
    kind: Issuer
    name: {{ quote $name }}
{{- end }}
{{- end }}
