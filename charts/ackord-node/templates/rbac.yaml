{{- $name := printf "ackord-node:%s" .Release.Name }}
{{- $launcher := printf "%s:launch" $name -}}
# What the node needs in the whole cluster, since a pod of any namespace can be bound to it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs:
      - create # Registers the node; RBAC cannot limit a create by name. Without it there is no node.
  - apiGroups: [""]
    resources: [nodes]
    resourceNames: [{{ .Release.Name | quote }}]
    verbs:
      - get # Reads the node before each report. Without it the node is never registered.
  - apiGroups: [""]
    resources: [nodes/status]
    resourceNames: [{{ .Release.Name | quote }}]
    verbs:
      - patch # Reports the node's health and address. Without it a restarted provider never becomes ready.
  - apiGroups: [""]
    resources: [pods]
    verbs:
      - list # Loads the node's pods where the API server cannot stream them. Without it the provider never starts there.
      - watch # Learns of new and deleted pods. Without it they are seen late or never.
      - get # Confirms a pod before a launch, and its absence before a clean-up. Without it nothing launches.
      - delete # Removes a deleted pod once its instance has ended. Without it pods stay Terminating.
  - apiGroups: [""]
    resources: [pods/status]
    verbs:
      - update # Reports each pod's state, and records its agent's key. Without it pods stay Pending.
  - apiGroups: [ec2.services.k8s.aws]
    resources: [instances]
    verbs:
      - list # Loads the node's Instances where the API server cannot stream them. Without it the provider never starts there.
      - watch # Learns an instance's address and state. Without it pods start late or never.
      - get # Confirms that a pod has no Instance. Without it no pod is launched, refused or removed.
  - apiGroups: [""]
    resources: [events]
    verbs:
      - create # Explains launches, faults and bad profiles. Without it those are only in status and the log.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs:
      - create # Identifies callers of the node's endpoint who bring a token. Without it they get 401.
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs:
      - create # Asks whether a caller may use nodes/proxy. Without it kubectl logs and exec fail.
{{- with include "node.signer" . }}
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs:
      - create # Asks for the certificate of the node's endpoint. Without it kubectl logs and exec fail.
      - get # Collects that certificate. Without it they fail too.
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests/approval]
    verbs:
      - update # Approves that request, which each new provider makes. Without it no certificate is issued.
  - apiGroups: [certificates.k8s.io]
    resources: [signers]
    resourceNames: [{{ quote . }}]
    verbs:
      - approve # Limits approvals to this signer. Without it the approval is refused.
{{- end }}
{{- include "node.binding" (dict "root" . "kind" "ClusterRole" "name" $name) }}
---
# What it needs only where pods may launch, which the value `namespaces` says.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $launcher | quote }}
rules:
  - apiGroups: [ec2.services.k8s.aws]
    resources: [instances]
    verbs:
      - create # Makes a pod's Instance. Without it pods stay Pending.
      - patch # Has the EC2 controller look at once when an agent is silent. Without it a termination is seen late.
      - delete # Terminates a pod's instance. Without it instances run on, and pods stay Terminating.
  - apiGroups: [""]
    resources: [secrets]
    verbs:
      - get # Reads the Secrets that a pod names. Without it such a pod stays Pending.
  - apiGroups: [""]
    resources: [configmaps]
    verbs:
      - get # Reads the ConfigMaps that a pod names. Without it such a pod stays Pending.
{{- with .Values.roleSelectors }}
  - apiGroups: [services.k8s.aws]
    resources: [iamroleselectors]
    resourceNames: {{ toJson . }}
    verbs:
      - use # Passes the check of the requester's permissions. Without it no Instance is made or deleted under that check.
{{- end }}
{{- if not .Values.namespaces }}
{{- fail "Set namespaces to those where pods may launch, as in --set 'namespaces={builds}', or to {*} for all." }}
{{- end }}
{{- range has "*" .Values.namespaces | ternary (list "") .Values.namespaces }}
{{- include "node.binding" (dict "root" $ "kind" "ClusterRole" "name" $launcher "namespace" .) }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name | quote }}
  namespace: {{ .Release.Namespace | quote }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ include "node.profiles" . | quote }}]
    verbs:
      - get # Reads the launch profiles. Without it nothing launches.
  - apiGroups: [""]
    resources: [secrets]
    verbs:
      - get # Reads the root key, and the logs of finished pods. Without it the provider never becomes ready.
      - create # Makes the root key, and keeps those logs. Without it a new provider never becomes ready.
      - list # Finds the logs of pods that have gone. Without it they pile up.
      - delete # Removes those logs. Without it they pile up.
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [{{ printf "%s-state" .Release.Name | quote }}]
    verbs:
      - patch # Keeps the last good profiles for a restart. Without it nothing launches after an edit.
{{- include "node.binding" (dict "root" . "kind" "Role" "name" $name "namespace" .Release.Namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ printf "%s:lease" $name | quote }}
  namespace: kube-node-lease
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs:
      - create # Starts the node's heartbeat. Without it the node's health rests on its slower reports.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ .Release.Name | quote }}]
    verbs:
      - get # Finds the heartbeat after a restart. Without it there is none.
      - update # Renews the heartbeat. Without it one late report makes the node NotReady.
{{- include "node.binding" (dict "root" . "kind" "Role" "name" (printf "%s:lease" $name) "namespace" "kube-node-lease") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ printf "%s:authority" $name | quote }}
  namespace: kube-system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [extension-apiserver-authentication]
    verbs:
      - get # Reads the authority of client certificates, such as the API server's. Without it logs and exec fail.
{{- include "node.binding" (dict "root" . "kind" "Role" "name" (printf "%s:authority" $name) "namespace" "kube-system") }}
