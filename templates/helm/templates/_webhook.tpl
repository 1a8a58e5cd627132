{{/* [[.Header]] */}}

{{/* It leaves out the service, so that those of a combined chart share it. */}}
{{- define "controller.webhookName" -}}
{{- $name := printf "%s-webhook" (include "controller.instance" . | replace "." "-") -}}
{{- if and (not .Values.webhook.url) (gt (len $name) 63) }}{{ fail (printf "the webhook's Service, %s, has more than 63 characters; shorten the release's name" $name) }}{{ end -}}
{{- $name -}}
{{- end -}}

{{/* The Secret that holds the webhook's certificate; empty unless the controller serves the webhook. */}}
{{- define "controller.webhookSecret" -}}
{{- if and .Values.webhook.enabled (not .Values.webhook.url) -}}
{{- include "controller.text" .Values.webhook.secretName | default (include "controller.webhookName" .) -}}
{{- end -}}
{{- end -}}
