{{- /* [[.Header]] */ -}}
{{- if .Values.podDisruptionBudget.create }}
{{- if kindIs "invalid" .Values.podDisruptionBudget.maxUnavailable }}{{ fail "podDisruptionBudget.maxUnavailable must not be empty" }}{{ end }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "controller.fullname" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
spec:
  maxUnavailable: {{ toJson .Values.podDisruptionBudget.maxUnavailable }}
  # A pod that waits for AWS or its CRDs must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "controller.selectorLabels" . | nindent 6 }}
{{- end }}
