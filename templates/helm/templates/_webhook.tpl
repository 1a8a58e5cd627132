{{/* [[.Header]] */}}

{{/* It goes by the release alone, so that the services of a combined chart share it. */}}
{{- define "controller.webhookName" -}}
{{- printf "%s-webhook" (replace "." "-" .Release.Name) -}}
{{- end -}}

{{/* The Secret that holds the webhook's certificate; empty unless the controller serves the webhook. */}}
{{- define "controller.webhookSecret" -}}
{{- if and .Values.webhook.enabled (not .Values.webhook.url) -}}
{{- include "controller.text" .Values.webhook.secretName | default (include "controller.webhookName" .) -}}
{{- end -}}
{{- end -}}
