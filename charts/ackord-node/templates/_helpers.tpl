{{- define "node.profiles" -}}
{{ .Values.profilesConfigMap | default (printf "%s-profiles" .Release.Name) }}
{{- end }}

{{- define "node.signer" -}}
{{- if ne .Values.certificateSigner "auto" }}{{ .Values.certificateSigner }}
{{- else if contains "-eks-" .Capabilities.KubeVersion.Version }}beta.eks.amazonaws.com/app-serving
{{- end }}
{{- end }}

{{- define "node.labels" -}}
app.kubernetes.io/name: ackord-node
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Binds the provider to a role. It takes the root, the role's kind and name, and a namespace or none. */}}
{{- define "node.binding" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ .name | quote }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ .kind }}, name: {{ .name | quote }}}
subjects:
  - {kind: ServiceAccount, name: {{ .root.Release.Name | quote }}, namespace: {{ .root.Release.Namespace | quote }}}
{{- end }}
