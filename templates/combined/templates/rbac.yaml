# [[.Header]]
{{- $name := printf "%s:%s:services" .Release.Namespace (include "controller.fullname" .) }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ quote $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "controller.labels" (list . .Values.role.labels) | nindent 4 }}
rules:
  # For each service to act as its own ServiceAccount, which holds its rights. The pod has no others.
  # Without it, the controller waits and never starts.
  - apiGroups: [""]
    resources: [serviceaccounts]
    resourceNames:
      {{- range include "controller.services" . | splitList " " }}
      - {{ include "controller.nameOf" (list $ .) | quote }}
      {{- end }}
    verbs: [impersonate]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ quote $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "controller.labels" (list . dict) | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ quote $name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "controller.serviceAccountName" . | quote }}
    namespace: {{ .Release.Namespace | quote }}
