{{- /* [[.Header]] */ -}}
{{- $v := .Values }}

{{- /* The string "false" would count as true in a template. */}}
{{- range $name, $value := dict
  "aws.allow_unsafe_aws_endpoint_urls" $v.aws.allow_unsafe_aws_endpoint_urls
  "deployment.hostNetwork" $v.deployment.hostNetwork
  "enableCARM" $v.enableCARM
  "enableCrossNamespace" $v.enableCrossNamespace
  "enableDefaults" $v.enableDefaults
  "enableFieldExportReconciler" $v.enableFieldExportReconciler
  "leaderElection.enabled" $v.leaderElection.enabled
  "log.enable_development_logging" $v.log.enable_development_logging
  "metrics.service.create" $v.metrics.service.create
  "serviceAccount.create" $v.serviceAccount.create }}
{{- if and $value (not (kindIs "bool" $value)) }}
{{- fail (printf "%s must be true or false without quotes, not %s" $name (toJson $value)) }}
{{- end }}
{{- end }}

{{- range $name, $value := dict
  "deployment.containerPort" $v.deployment.containerPort
  "deployment.replicas" $v.deployment.replicas
  "reconcile.defaultMaxConcurrentSyncs" ($v.reconcile.defaultMaxConcurrentSyncs | default 0)
  "reconcile.defaultResyncPeriod" ($v.reconcile.defaultResyncPeriod | default 0) }}
{{- if not (regexMatch `^\d+$` (include "controller.text" $value)) }}
{{- fail (printf "%s must be a whole number, not %s" $name (toJson $value)) }}
{{- end }}
{{- end }}

{{- if not (has $v.installScope (list "cluster" "namespace")) }}
{{- fail (printf "installScope must be cluster or namespace, not %s" (toJson $v.installScope)) }}
{{- end }}
{{- if not (has $v.deletionPolicy (list "delete" "retain")) }}
{{- fail (printf "deletionPolicy must be delete or retain, not %s" (toJson $v.deletionPolicy)) }}
{{- end }}
{{- if not (or (kindIs "string" $v.clusterID) (kindIs "invalid" $v.clusterID)) }}
{{- fail "clusterID must be a string: quote it, or use --set-string" }}
{{- end }}
{{- if and $v.resourceTags (not (kindIs "slice" $v.resourceTags)) }}
{{- fail "resourceTags must be a list of key=value strings" }}
{{- end }}
{{- if eq (int $v.deployment.containerPort) 8081 }}
{{- fail "deployment.containerPort must not be 8081, which the probes use" }}
{{- end }}
{{- if and (gt (int $v.deployment.replicas) 1) (not $v.leaderElection.enabled) }}
{{- fail "deployment.replicas above 1 needs leaderElection.enabled" }}
{{- end }}
{{- if not (or (kindIs "string" $v.aws.assumeRoleExternalID) (kindIs "invalid" $v.aws.assumeRoleExternalID)) }}
{{- fail "aws.assumeRoleExternalID must be a string: quote it, or use --set-string" }}
{{- end }}
{{- range $name, $url := dict "aws.endpoint_url" $v.aws.endpoint_url "aws.identity_endpoint_url" $v.aws.identity_endpoint_url }}
{{- if and (hasPrefix "http://" (include "controller.text" $url)) (not $v.aws.allow_unsafe_aws_endpoint_urls) }}
{{- fail (printf "%s is not encrypted: use https, or set aws.allow_unsafe_aws_endpoint_urls" $name) }}
{{- end }}
{{- end }}
