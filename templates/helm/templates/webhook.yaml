{{- /* [[.Header]] */ -}}
{{- $webhook := .Values.webhook }}
{{- if $webhook.enabled }}
{{- $name := include "controller.webhookName" . }}
{{- $managed := not (or $webhook.url $webhook.secretName) }}
{{- if and $webhook.url $webhook.secretName }}
{{- fail "webhook.url and webhook.secretName exclude each other" }}
{{- else if and $webhook.secretName (not $webhook.caBundle) }}
{{- fail "webhook.secretName needs webhook.caBundle, the PEM certificate that signed it" }}
{{- else if and $managed $webhook.caBundle }}
{{- fail "webhook.caBundle needs webhook.secretName or webhook.url; cert-manager supplies its own" }}
{{- else if and (not $webhook.url) (has (int $webhook.port) (list 8081 (int .Values.deployment.containerPort))) }}
{{- fail "webhook.port must not be the port of the probes or of the metrics" }}
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: ack-[[.Service]].{{ .Release.Namespace }}.{{ include "controller.instance" . }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
  {{- if $managed }}
  annotations:
    cert-manager.io/inject-ca-from: {{ printf "%s/%s" .Release.Namespace $name | quote }}
  {{- end }}
webhooks:
  - name: validate.[[.Group]]
    admissionReviewVersions: [v1]
    sideEffects: None
    # The controller makes the same checks, so a webhook that is down need stop nobody.
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig:
      {{- if $webhook.url }}
      url: {{ quote $webhook.url }}
      {{- else }}
      service:
        name: {{ quote $name }}
        namespace: {{ quote .Release.Namespace }}
        port: {{ int $webhook.port }}
      {{- end }}
      {{- with $webhook.caBundle }}
      caBundle: {{ b64enc . | quote }}
      {{- end }}
    rules:
      - apiGroups: ["[[.Group]]"]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: ["*"]
    {{- with include "controller.watchNamespaces" . }}
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values: {{ splitList "," . | toJson }}
    {{- end }}
    matchConditions:
      - name: not-the-controller
        expression: {{ printf "request.userInfo.username != %s" (printf "system:serviceaccount:%s:%s" .Release.Namespace (include "controller.serviceAccountName" .) | toJson) | quote }}
{{- end }}
