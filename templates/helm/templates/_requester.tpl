{{/* [[.Header]] */}}

{{/*
The name of the admission policy; empty if there is none.
It holds the release's namespace, because releases in two namespaces may share a name.
*/}}
{{- define "controller.requesterPolicy" -}}
{{- if .Values.requesterPermissions.enabled -}}
ack-[[.Service]]-requesters.{{ .Release.Namespace }}.{{ include "controller.instance" . }}
{{- end -}}
{{- end -}}

{{- define "controller.selectorUseRules" -}}
# requesterPermissions.enabled: to pass the admission policy, which checks the controller's writes too.
# Without it, nothing is created or deleted.
- apiGroups: [services.k8s.aws]
  resources: [iamroleselectors]
  verbs: [use]
{{- end -}}

{{- define "controller.policyBindingRules" -}}
# requesterPermissions.enabled: to see that the policy is in force, and since when.
# Without it, no object reaches AWS.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
  verbs: [list, watch]
{{- end -}}
