{{- /* [[.Header]] */ -}}
{{- /* Each service's own validate.yaml checks the values that it ends up with. */}}
{{- $services := include "controller.services" . | splitList " " }}
{{- /* Helm adds global to the values of a subchart, which a large chart has under this name. */}}
{{- range $service, $settings := omit .Values.services "global" }}
  {{- if not (has $service $services) }}
    {{- fail (printf "services.%s is not in this controller, which has %s" $service (join ", " $services)) }}
  {{- end }}
  {{- range omit $settings "roleARN" "values" | keys }}
    {{- fail (printf "services.%s.%s is neither roleARN nor values" $service .) }}
  {{- end }}
  {{- $own := get $settings "values" | default dict }}
  {{- $ofThePod := pick $own "fullnameOverride" "image" "log" "metrics" "nameOverride" "podDisruptionBudget" "resources" "serviceAccount" "webhook" | keys }}
  {{- range omit ($own.deployment | default dict) "extraArgs" | keys }}{{ $ofThePod = append $ofThePod (print "deployment." .) }}{{ end }}
  {{- if hasKey ($own.aws | default dict) "credentials" }}{{ $ofThePod = append $ofThePod "aws.credentials" }}{{ end }}
  {{- range sortAlpha $ofThePod }}
    {{- fail (printf "services.%s.values.%s describes the pod, which the services share: set %s itself" $service . .) }}
  {{- end }}
{{- end }}
{{- range list "resources" "resourceResyncPeriods" "resourceMaxConcurrentSyncs" }}
  {{- if get $.Values.reconcile . }}
    {{- fail (printf "reconcile.%s names kinds, so it belongs under services.<service>.values" .) }}
  {{- end }}
{{- end }}
{{- if .Values.webhook.url }}
  {{- fail "webhook.url names the Lambda function of one service, so a combined controller serves the webhook itself" }}
{{- end }}
