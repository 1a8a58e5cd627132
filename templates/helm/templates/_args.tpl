{{/* [[.Header]] */}}

{{- define "controller.args" -}}
{{- $v := .Values -}}
{{- $flags := dict
  "assume-role-external-id" $v.aws.assumeRoleExternalID
  "aws-api-throttle" (join "," $v.aws.apiThrottle)
  "aws-batch-window" $v.aws.batchWindow
  "aws-region" $v.aws.region
  "aws-endpoint-url" $v.aws.endpoint_url
  "aws-endpoint-use-path-style" $v.aws.endpoint_use_path_style
  "aws-identity-endpoint-url" $v.aws.identity_endpoint_url
  "allow-unsafe-aws-endpoint-urls" $v.aws.allow_unsafe_aws_endpoint_urls
  "allowed-endpoint-urls" (join "," $v.aws.allowedEndpointURLs)
  "cluster-id" $v.clusterID
  "deletion-policy" $v.deletionPolicy
  "drift-queue-url" $v.drift.queueURL
  "dry-run" $v.dryRun
  "enable-carm" $v.enableCARM
  "enable-configmap-substitutions" (include "controller.readsConfigMaps" .)
  "enable-cross-namespace" $v.enableCrossNamespace
  "enable-defaults" $v.enableDefaults
  "enable-development-logging" $v.log.enable_development_logging
  "enable-field-export-reconciler" $v.enableFieldExportReconciler
  "enable-leader-election" $v.leaderElection.enabled
  "enable-secret-fields" $v.enableSecretFields
  "extra-kinds" (join "," $v.extraKinds)
  "extra-referrers" (join "," $v.extraReferrers)
  "feature-gates" (include "controller.pairs" $v.featureGates)
  "healthz-addr" ":8081"
  "leader-election-id" (include "controller.leaseName" .)
  "leader-election-namespace" (include "controller.leaseNamespace" .)
  "log-level" $v.log.level
  "metrics-addr" (printf ":%s" (include "controller.text" $v.deployment.containerPort))
  "opa-timeout" $v.opa.timeout
  "opa-url" $v.opa.url
  "reconcile-default-max-concurrent-syncs" $v.reconcile.defaultMaxConcurrentSyncs
  "reconcile-default-resync-seconds" $v.reconcile.defaultResyncPeriod
  "reconcile-resource-max-concurrent-syncs" (include "controller.pairs" $v.reconcile.resourceMaxConcurrentSyncs)
  "reconcile-resource-resync-seconds" (include "controller.pairs" $v.reconcile.resourceResyncPeriods)
  "reconcile-resources" (join "," $v.reconcile.resources)
  "requester-policy" (include "controller.requesterPolicy" .)
  "watch-namespace" (include "controller.watchNamespaces" .)
  "watch-selectors" $v.watchSelectors
-}}
{{- if include "controller.webhookSecret" . }}
{{- $_ := set $flags "enable-webhook-server" true }}
{{- $_ := set $flags "webhook-server-addr" (printf ":%d" (int $v.webhook.port)) }}
{{- end }}
{{- range $flag, $value := $flags }}
{{- with include "controller.text" $value }}
- {{ include "controller.literal" (printf "--%s=%s" $flag .) }}
{{- end }}
{{- end }}
{{- /* These two are passed even when empty, to replace their defaults. */}}
- {{ printf "--export-targets=%s" (include "controller.exportTargets" . | lower) | quote }}
{{- /* The flag is CSV, so each tag is quoted. */}}
{{- $tags := list }}
{{- range $v.resourceTags }}
{{- $tags = append $tags (printf `"%s"` (include "controller.text" . | replace `"` `""`)) }}
{{- end }}
- {{ include "controller.literal" (printf "--resource-tags=%s" (join "," $tags)) }}
{{- range $v.deployment.extraArgs }}
- {{ include "controller.literal" . }}
{{- end }}
{{- end -}}

{{- define "controller.pairs" -}}
{{- $pairs := list -}}
{{- range $key, $value := . }}{{ $pairs = append $pairs (printf "%s=%s" $key (include "controller.text" $value)) }}{{ end -}}
{{- join "," $pairs -}}
{{- end -}}
