{{- /* [[.Header]] */ -}}

{{- define "controller.viewRules" -}}
# For people and tools that read the objects.
# Without it, they cannot see a resource's state.
{{ include "controller.userRules" (list .root "get, list, watch") }}
{{- end -}}

{{- define "controller.editRules" -}}
# For those who manage AWS resources. It leaves out status, which says which resource an object owns.
# Without it, they cannot apply or delete the objects.
{{ include "controller.userRules" (list .root "get, list, watch, create, update, patch, delete, deletecollection") }}
{{- end -}}

{{/* Takes the root context and the verbs. */}}
{{- define "controller.userRules" -}}
{{- $verbs := last . | splitList ", " | toJson -}}
- apiGroups:
    - [[.Group]]
  resources:
[[- range .Plurals]]
    - [[.]]
[[- end]]
  verbs: {{ $verbs }}
{{- if (first .).Values.enableFieldExportReconciler }}
# enableFieldExportReconciler: the same for FieldExports.
# Without it, they are left with spec.connection.
- apiGroups: [services.k8s.aws]
  resources: [fieldexports]
  verbs: {{ $verbs }}
{{- end }}
{{- end -}}

{{- $roles := .Values.userRoles }}
{{- if $roles.create }}
{{- range $namespace := include "controller.watchNamespaces" . | splitList "," }}
{{- range $name, $aggregate := dict "view" $roles.aggregateToView "edit" $roles.aggregateToEdit }}
{{- /* Only a ClusterRole can be aggregated. The built-in admin role takes in edit, which takes in view. */}}
{{- $labels := and (not (empty $aggregate)) (empty $namespace) | ternary (dict (printf "rbac.authorization.k8s.io/aggregate-to-%s" $name) "true") dict }}
{{ include "controller.role" (dict "root" $ "rules" $name "namespace" $namespace "labels" $labels) }}
{{- end }}
{{- end }}
{{- end }}
