{{/* [[.Header]] */}}

{{- define "controller.objectRules" -}}
- apiGroups:
    - [[.Group]]
  resources:
[[- range .Plurals]]
    - [[.]]
[[- end]]
  verbs: [get, list, watch, patch]
- apiGroups:
    - [[.Group]]
  resources:
[[- range .Plurals]]
    - [[.]]/status
[[- end]]
  verbs: [patch]
[[- range $group, $plurals := .Referenced]]
- apiGroups:
    - [[$group]]
  resources:
[[- range $plurals]]
    - [[.]]
[[- end]]
  verbs: [get, list, watch]
[[- end]]
[[- if .Secrets]]
{{- /* What secret fields read. */}}
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch]
[[- end]]
{{- /* What spec.connection and FieldExports write to. */}}
- apiGroups: [""]
  resources: [configmaps, secrets[[if .Services]], services[[end]][[if .ServiceAccounts]], serviceaccounts[[end]]]
  verbs: [get, create, patch, delete]
{{- if .root.Values.enableFieldExportReconciler }}
- apiGroups: [services.k8s.aws]
  resources: [fieldexports]
  verbs: [get, list, watch, patch]
- apiGroups: [services.k8s.aws]
  resources: [fieldexports/status]
  verbs: [patch]
{{- end }}
- apiGroups: ["", events.k8s.io]
  resources: [events]
  verbs: [create, patch]
{{- end -}}

{{/* Namespaces hold defaults and the cluster's id. A namespace or CRD that is being deleted retains its resources. */}}
{{- define "controller.clusterRules" -}}
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
- apiGroups: [services.k8s.aws]
  resources: [iamroleselectors]
  verbs: [list, watch]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames:
[[- range .Plurals]]
    - [[.]].[[$.Group]]
[[- end]]
  verbs: [get]
{{- end -}}

{{- define "controller.roleMapRules" -}}
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [ack-role-account-map, ack-role-team-map]
  verbs: [list, watch]
{{- end -}}

{{- define "controller.defaultsRules" -}}
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [ack-[[.Service]]-defaults]
  verbs: [list, watch]
{{- end -}}

{{/* RBAC can't limit create by name. */}}
{{- define "controller.leaseRules" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames:
    - {{ include "controller.leaseName" .root | quote }}
  verbs: [get, update]
{{- end -}}

{{/*
A role and its binding: a Role if given a namespace, else a ClusterRole.
The name holds the release's namespace, because releases in two namespaces may share a name.
*/}}
{{- define "controller.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" -}}
{{- $name := printf "%s:%s:%s" .root.Release.Namespace (include "controller.fullname" .root) .rules -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ quote $name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "controller.labels" (list .root .root.Values.role.labels) | nindent 4 }}
rules: {{- include (printf "controller.%sRules" .rules) . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ quote $name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "controller.labels" (list .root dict) | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ quote $name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "controller.serviceAccountName" .root | quote }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}
