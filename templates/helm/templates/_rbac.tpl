{{/* [[.Header]] */}}

{{/* Each rule has a YAML comment, which `helm template` shows: what needs it, and what fails without it. */}}

{{- define "controller.objectRules" -}}
{{- $v := .root.Values -}}
# To follow the objects, and to write their finalizer, the record annotation and an adopted spec.
# Without it, nothing is reconciled.
- apiGroups:
    - [[.Group]]
  resources:
[[- range .Plurals]]
    - [[.]]
[[- end]]
  verbs: [get, list, watch, patch]
# To store conditions, a resource's identity, and the intent to create it.
# Without it, nothing is created.
- apiGroups:
    - [[.Group]]
  resources:
[[- range .Plurals]]
    - [[.]]/status
[[- end]]
  verbs: [patch]
[[- range $group, $plurals := .Referenced]]
# To resolve the ...Ref fields that name these kinds.
# Without it, an object with such a reference waits.
- apiGroups:
    - [[$group]]
  resources:
[[- range $plurals]]
    - [[.]]
[[- end]]
  verbs: [get, list, watch]
[[- end]]
[[- range $group, $plurals := .Readable]]
# To resolve the substitutions that name these kinds, and to see whether their objects refer to one that is being deleted.
# Without it, such a substitution waits, and no resource is deleted while their CRDs are installed.
- apiGroups:
    - [[$group]]
  resources:
[[- range $plurals]]
    - [[.]]
[[- end]]
  verbs: [get, list, watch]
[[- end]]
{{- range $v.extraReferrers }}
{{- $names := splitList ":" . | first | splitList "/" }}
# extraReferrers: to see whether objects of this kind still refer to one that is being deleted.
# Without it, no resource that they could refer to is deleted.
- apiGroups:
    - {{ first $names }}.services.k8s.aws
  resources:
    - {{ last $names | quote }}
  verbs: [get, list, watch]
{{- end }}
{{- range $v.extraKinds }}
{{- $names := splitList "/" . }}
# extraKinds: to resolve the substitutions that name this kind, and to see those of its objects.
# Without it, such a substitution waits, and no resource is deleted while its CRD is installed.
- apiGroups:
    - {{ first $names }}.services.k8s.aws
  resources:
    - {{ last $names | quote }}
  verbs: [get, list, watch]
{{- end }}
{{- if include "controller.readsConfigMaps" .root | eq "true" }}
# enableConfigMapSubstitutions: to read the keys that substitutions name, and to notice when they change.
# Without it, an object with such a substitution is not Ready.
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, list, watch]
{{- end }}
[[- if .Secrets]]
{{- if $v.enableSecretFields }}
# enableSecretFields: to read passwords and other secret fields, and to notice when they change.
# Without it, an object with such a field is not Ready.
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch]
{{- end }}
[[- end]]
{{- range include "controller.exportTargets" .root | splitList "," | compact }}
# exports.{{ . }}: to write the values that applications need, and to take them out again.
# Without it, an export to such an object fails.
- apiGroups: [""]
  resources:
    - {{ lower . }}
  verbs: [get, create, patch, delete]
{{- end }}
{{- if $v.enableFieldExportReconciler }}
# enableFieldExportReconciler: to follow FieldExports, and to write their finalizer.
# Without it, FieldExports do nothing.
- apiGroups: [services.k8s.aws]
  resources: [fieldexports]
  verbs: [get, list, watch, patch]
# enableFieldExportReconciler: to store a FieldExport's conditions, and the targets to clean up.
# Without it, no value is exported.
- apiGroups: [services.k8s.aws]
  resources: [fieldexports/status]
  verbs: [patch]
{{- end }}
# To record faults and changes as Events, and to count those that repeat.
# Without it, they show only in conditions and in the log.
- apiGroups: [events.k8s.io]
  resources: [events]
  verbs: [create, patch]
{{- end -}}

{{- define "controller.clusterRules" -}}
{{- $watched := include "controller.watchNamespaces" .root | splitList "," | compact -}}
# To read the region, account and deletion policy that a namespace gives, and whether it is being deleted.
# Without it, the controller waits and never starts.
- apiGroups: [""]
  resources: [namespaces]
  {{- with $watched }}
  resourceNames: {{ toJson . }}
  {{- end }}
  verbs: [get, list, watch]
{{- if and $watched (not .root.Values.clusterID) }}
# To name the cluster in owner tags by this namespace's UID, as clusterID is not set.
# Without it, the controller waits and never starts.
- apiGroups: [""]
  resources: [namespaces]
  resourceNames: [kube-system]
  verbs: [get]
{{- end }}
# To choose each object's IAM role. Any selector may match, so none can be named.
# Without it, no object reaches AWS: the controller never falls back to its own role.
- apiGroups: [services.k8s.aws]
  resources: [iamroleselectors]
  verbs: [list, watch]
# To check that the installed CRDs keep the controller's guards and its record, and to see that one is being deleted.
# Without it, no object is reconciled.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames:
[[- range .Plurals]]
    - [[.]].[[$.Group]]
[[- end]]
    - fieldexports.services.k8s.aws
    - iamroleselectors.services.k8s.aws
  verbs: [get, list, watch]
{{- end -}}

{{- define "controller.roleMapRules" -}}
# enableCARM: to find the role of the account or team that a namespace names.
# Without it, such a namespace's objects do not reach AWS.
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [ack-role-account-map, ack-role-team-map]
  verbs: [list, watch]
{{- end -}}

{{- define "controller.defaultsRules" -}}
# enableDefaults: to read the administrator's defaults before each create.
# Without it, nothing is created.
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [ack-[[.Service]]-defaults]
  verbs: [list, watch]
{{- end -}}

{{- define "controller.leaseRules" -}}
# leaderElection.enabled: to make the Lease. RBAC can't limit create by name.
# Without it, no replica ever leads.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
# leaderElection.enabled: to take, renew and release the Lease, and to see at once that it is free.
# Without it, no replica stays the leader.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames:
    - {{ include "controller.leaseName" .root | quote }}
  verbs: [get, update, watch]
{{- end -}}

{{/*
A Role if given a namespace, else a ClusterRole, with the rules "controller.<rules>Rules" and any more labels.
The name holds the release's namespace, because releases in two namespaces may share a name.
*/}}
{{- define "controller.role" -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ include "controller.roleKind" . }}
metadata:
  name: {{ include "controller.roleName" . | quote }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  {{- $labels := merge (dict) (.labels | default dict) (.root.Values.role.labels | default dict) }}
  labels: {{- include "controller.labels" (list .root $labels) | nindent 4 }}
rules: {{- include (printf "controller.%sRules" .rules) . | nindent 2 }}
{{- end -}}

{{- define "controller.roleKind" -}}
{{- empty .namespace | ternary "ClusterRole" "Role" -}}
{{- end -}}

{{- define "controller.roleName" -}}
{{- printf "%s:%s:%s" .root.Release.Namespace (include "controller.fullname" .root) .rules -}}
{{- end -}}

{{/* Such a role, bound to the controller. */}}
{{- define "controller.grant" -}}
{{ include "controller.role" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ include "controller.roleKind" . }}Binding
metadata:
  name: {{ include "controller.roleName" . | quote }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "controller.labels" (list .root dict) | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ include "controller.roleKind" . }}
  name: {{ include "controller.roleName" . | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "controller.serviceAccountName" .root | quote }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}
