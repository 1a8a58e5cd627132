{{/* [[.Header]] */}}

{{/* Takes a length and a name. One that is too long ends in a hash, so that different names stay different. */}}
{{- define "controller.shortened" -}}
{{- $name := last . -}}
{{- if gt (len $name) (first .) -}}
{{- $name = printf "%s-%s" (regexReplaceAll "[-.]+$" (trunc (sub (first .) 9 | int) $name) "") (sha256sum $name | trunc 8) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* An alias may have capitals and underscores, which an object's name may not. */}}
{{- define "controller.chartName" -}}
{{- lower .Chart.Name | replace "_" "-" -}}
{{- end -}}

{{- define "controller.name" -}}
{{- include "controller.shortened" (list 63 (include "controller.text" .Values.nameOverride | default (include "controller.chartName" .))) -}}
{{- end -}}

{{- define "controller.fullname" -}}
{{- $name := include "controller.name" . -}}
{{- $default := and .Chart.IsRoot (contains $name .Release.Name) | ternary .Release.Name (printf "%s-%s" .Release.Name $name) -}}
{{- include "controller.shortened" (list 63 (include "controller.text" .Values.fullnameOverride | default $default)) -}}
{{- end -}}

{{/* The release's name. Under a parent chart others share that, so the chart's name or alias follows it. */}}
{{- define "controller.instance" -}}
{{- .Release.Name -}}
{{- if not .Chart.IsRoot }}-{{ include "controller.chartName" . }}{{ end -}}
{{- end -}}

{{- define "controller.serviceAccountName" -}}
{{- include "controller.text" .Values.serviceAccount.name | required "serviceAccount.name must not be empty" -}}
{{- end -}}

{{- define "controller.selectorLabels" -}}
app.kubernetes.io/name: {{ include "controller.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* Takes the root context and the user's labels, which can't replace the chart's own. */}}
{{- define "controller.labels" -}}
{{- $root := first . -}}
{{- $labels := include "controller.selectorLabels" $root | fromYaml -}}
{{- $_ := set $labels "app.kubernetes.io/managed-by" $root.Release.Service -}}
{{- $_ := set $labels "app.kubernetes.io/version" ($root.Chart.AppVersion | trunc 63) -}}
{{- include "controller.textMap" (merge $labels (last . | default dict)) -}}
{{- end -}}

{{/* The watched namespaces, separated by commas. Empty is all. */}}
{{- define "controller.watchNamespaces" -}}
{{- if eq .Values.installScope "namespace" -}}
{{- $names := include "controller.text" .Values.watchNamespace | nospace | splitList "," | compact | uniq -}}
{{- join "," $names | default .Release.Namespace -}}
{{- end -}}
{{- end -}}

{{/* The keys of exports that are on and that some kind can use, separated by commas. */}}
{{- define "controller.exportTargets" -}}
{{- $targets := list -}}
{{- range list "configMaps" "secrets"[[if .Services]] "services"[[end]][[if .ServiceAccounts]] "serviceAccounts"[[end]] -}}
{{- if get $.Values.exports . }}{{ $targets = append $targets . }}{{ end -}}
{{- end -}}
{{- join "," $targets -}}
{{- end -}}

{{/* A release that takes a share of the objects has a Lease of its own, which it keeps when the share changes. */}}
{{- define "controller.leaseName" -}}
ack-[[.Group]]
{{- if or (include "controller.watchNamespaces" .) .Values.watchSelectors .Values.reconcile.resources -}}
.{{ .Release.Namespace }}.{{ include "controller.instance" . }}
{{- end -}}
{{- end -}}

{{- define "controller.leaseNamespace" -}}
{{- include "controller.text" .Values.leaderElection.namespace | default .Release.Namespace -}}
{{- end -}}

{{/* A scalar as text. YAML has already turned 1.10 into 1.1, so fractions are refused. */}}
{{- define "controller.text" -}}
{{- if kindIs "float64" . -}}
  {{- if ne . (floor .) }}{{ fail (printf "the value %v must be quoted" .) }}{{ end -}}
  {{- int64 . -}}
{{- else if or (kindIs "map" .) (kindIs "slice" .) -}}
  {{- fail (printf "the value %s must be a string" (toJson .)) -}}
{{- else if not (kindIs "invalid" .) -}}
  {{- . -}}
{{- end -}}
{{- end -}}

{{/* "true" or "false". Whoever has taken ConfigMaps away from exports has taken them from substitutions too. */}}
{{- define "controller.readsConfigMaps" -}}
{{- $stated := .Values.enableConfigMapSubstitutions -}}
{{- kindIs "bool" $stated | ternary $stated .Values.exports.configMaps -}}
{{- end -}}

{{- define "controller.textMap" -}}
{{- $texts := dict -}}
{{- range $key, $value := . }}{{ $_ := set $texts $key (include "controller.text" $value) }}{{ end -}}
{{- toYaml $texts -}}
{{- end -}}

{{/* A scalar for args or env, where Kubernetes expands $(NAME) and reads $$ as $. */}}
{{- define "controller.literal" -}}
{{- include "controller.text" . | replace "$" "$$" | quote -}}
{{- end -}}
