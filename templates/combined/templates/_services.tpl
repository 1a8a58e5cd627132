{{/* [[.Header]] */}}

{{- define "controller.services" -}}
[[range $i, $service := .Services]][[if $i]] [[end]][[$service]][[end]]
{{- end -}}

{{/* Takes the root context and a service. It names the service's ServiceAccount and roles. */}}
{{- define "controller.nameOf" -}}
{{- $suffix := printf "-%s" (last .) -}}
{{- include "controller.shortened" (list (sub 63 (len $suffix)) (include "controller.fullname" (first .))) }}{{ $suffix -}}
{{- end -}}

{{/*
Takes the root context and a service. Until "controller.leave", .Values is what the service's own chart
would have been given, so that its templates serve unchanged.
*/}}
{{- define "controller.enter" -}}
{{- $root := first . -}}
{{- $name := include "controller.nameOf" . -}}
{{- $own := get (get $root.Values.services (last .)) "values" | default dict -}}
{{- $values := mergeOverwrite (omit $root.Values "services" | deepCopy) (deepCopy $own) -}}
{{- $_ := set $values "fullnameOverride" $name -}}
{{- $_ := set $values "serviceAccount" (dict "create" true "name" $name) -}}
{{- $_ := set $root "SharedValues" $root.Values -}}
{{- $_ := set $root "Values" $values -}}
{{- end -}}

{{- define "controller.leave" -}}
{{- $_ := set . "Values" .SharedValues -}}
{{- end -}}

{{- define "controller.args" -}}
{{- range $service := include "controller.services" . | splitList " " }}
- {{ printf "--service=%s" $service | quote }}
- {{ printf "--impersonate-service-account=%s" (include "controller.nameOf" (list $ $service)) | quote }}
{{- with (get $.Values.services $service).roleARN }}
- {{ include "controller.literal" (printf "--assume-role-arn=%s" .) }}
{{- end }}
{{- include "controller.enter" (list $ $service) }}
{{ include (printf "controller.%s.args" $service) $ | trim }}
{{- include "controller.leave" $ }}
{{- end }}
{{- end -}}
