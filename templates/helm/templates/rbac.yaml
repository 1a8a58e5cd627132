{{- /* [[.Header]] */ -}}
{{ include "controller.grant" (dict "root" . "rules" "cluster") }}
{{- /* In cluster scope the list holds one empty name, which gives a ClusterRole. */}}
{{- range include "controller.watchNamespaces" . | splitList "," }}
{{ include "controller.grant" (dict "root" $ "rules" "object" "namespace" .) }}
{{- end }}
{{- if .Values.enableCARM }}
{{ include "controller.grant" (dict "root" . "rules" "roleMap" "namespace" .Release.Namespace) }}
{{- end }}
{{- if .Values.enableDefaults }}
{{ include "controller.grant" (dict "root" . "rules" "defaults" "namespace" .Release.Namespace) }}
{{- end }}
{{- if .Values.leaderElection.enabled }}
{{ include "controller.grant" (dict "root" . "rules" "lease" "namespace" (include "controller.leaseNamespace" .)) }}
{{- end }}
