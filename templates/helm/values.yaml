# [[.Header]]

image:
  # Required. Build the image with the repository's Dockerfile, and push it where the cluster can pull it.
  repository: ""
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

nameOverride: ""
fullnameOverride: ""

deployment:
  # Annotations and labels go on the Deployment and on its pods.
  annotations: {}
  labels: {}
  # Serves /metrics. The probes use 8081.
  containerPort: 8080
  # More than one needs leaderElection.enabled.
  replicas: 1
  nodeSelector:
    kubernetes.io/os: linux
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []
  priorityClassName: ""
  # The Pod Security levels baseline and restricted refuse this.
  hostNetwork: false
  dnsPolicy: ClusterFirst
  strategy: {}
  extraVolumes: []
  extraVolumeMounts: []
  extraEnvVars: []
  # Flags that have no value here, such as --http-client-timeout=30s.
  extraArgs: []

role:
  # Labels for every Role and ClusterRole.
  labels: {}

# The roles <namespace>:<full name>:view and :edit, to bind to the people who use the objects.
# They are ClusterRoles, or with installScope namespace Roles in each watched namespace.
userRoles:
  create: true
  # In cluster scope, lets all who have the built-in role view, edit or admin read the objects.
  # A spec may hold sensitive values, such as a function's environment.
  aggregateToView: false
  # In cluster scope, lets all who have the built-in role edit or admin manage AWS resources.
  aggregateToEdit: false

metrics:
  service:
    create: false
    type: ClusterIP
  # Needs the Prometheus Operator's CRDs. It brings the Service with it.
  serviceMonitor:
    create: false
    # Labels by which a Prometheus selects it.
    labels: {}
    # Defaults to that of Prometheus.
    interval: ""

podDisruptionBudget:
  create: false
  # A number or a percentage.
  maxUnavailable: 1

resources:
  requests:
    cpu: 50m
    memory: 64Mi
  limits:
    memory: 512Mi

aws:
  # Required, unless something else sets AWS_REGION in the pod.
  region: ""
  endpoint_url: ""
  # The URL of STS.
  identity_endpoint_url: ""
  # The URLs that a namespace's endpoint-url annotation may name. Each gets signed requests and secret fields.
  allowedEndpointURLs: []
  # Allows http:// in the URLs above.
  allow_unsafe_aws_endpoint_urls: false
  # Puts bucket names in the URL's path, as emulators need.
  endpoint_use_path_style: false
  # Sent to STS with each role that is assumed, unless an IAMRoleSelector has its own.
  assumeRoleExternalID: ""
  # Rate limits in each account and region, such as "Describe*=10:20". They come before the built-in ones.
  apiThrottle: []
  # Longest that a read waits to share a call with others. 0s turns batching off.
  batchWindow: 500ms
  credentials:
    # A Secret that holds a shared credentials file. Leave it empty for IRSA or EKS Pod Identity.
    secretName: ""
    secretKey: credentials
    profile: default

log:
  # Plain text instead of JSON.
  enable_development_logging: false
  # debug, info, warn or error.
  level: info

# Names this cluster in each resource's owner tag. Defaults to the UID of kube-system.
# A cluster restored with the same id finds its resources again.
clusterID: ""

# cluster or namespace.
installScope: cluster
# The namespaces to watch, separated by commas. It needs installScope namespace, and defaults to the release's.
watchNamespace: ""
# A label selector for the objects to manage, such as "team=a,tier!=test".
watchSelectors: ""

# Tags for every resource, as key=value.
resourceTags:
  - services.k8s.aws/controller-version=%CONTROLLER_SERVICE%-%CONTROLLER_VERSION%
  - services.k8s.aws/namespace=%K8S_NAMESPACE%

# delete or retain.
deletionPolicy: delete

# Write nothing to AWS, and list in each object's status.preview what would be written.
dryRun: false

# See docs/drift-feed.md.
drift:
  # The URL of an SQS queue that gets CloudTrail's events from EventBridge, for this controller alone. Empty polls.
  queueURL: ""

opa:
  # A decision of Open Policy Agent that must allow each write to AWS, such as
  # http://opa.opa.svc:8181/v1/data/ackord/decision. Empty asks nobody.
  url: ""
  # Time limit of one question.
  timeout: 10s

reconcile:
  # Seconds between checks for drift. 0 is 600, or more if there are many objects.
  defaultResyncPeriod: 0
  # Kind: seconds.
  resourceResyncPeriods: {}
  defaultMaxConcurrentSyncs: 16
  # Kind: number.
  resourceMaxConcurrentSyncs: {}
  # The kinds to reconcile. Empty is all.
  resources: []

serviceAccount:
  create: true
  name: ack-[[.Service]]-controller
  # For IRSA, eks.amazonaws.com/role-arn goes here.
  annotations: {}

leaderElection:
  # Keeps the old and the new pod of a rollout from working at once.
  enabled: true
  # Defaults to the release's namespace.
  namespace: ""

requesterPermissions:
  # Each object names an IAMRoleSelector, and only those with the verb "use" on it may create, edit or delete the object.
  # The controller's own role is then never used. Needs Kubernetes 1.30.
  enabled: false

webhook:
  # Refuses malformed policy documents, tags and annotations when they are applied.
  # The controller serves it, with a certificate from cert-manager, unless secretName or url is set.
  enabled: false
  port: 9443
  # A TLS Secret of your own. It needs caBundle.
  secretName: ""
  # The PEM certificate that the API server is to trust.
  caBundle: ""
  # The function URL of the webhook's Lambda form, in place of the controller.
  url: ""

# Lets objects refer to other namespaces.
enableCrossNamespace: false

# References that deletions wait for, besides those of the services that Ackord ships. The controller may then read
# those kinds. Each is like glue/Job/jobs:spec.roleRef=iam/Role.
extraReferrers: []

# Kinds of the services that you generated, each like glue/Job/jobs. The controller may then read them:
# their status can be the source of a substitution, and their own substitutions hold up deletions.
extraKinds: []

# Lets substitutions take values from ConfigMaps. This gives the controller get, list and watch on all ConfigMaps in the
# watched namespaces. Unless it is true or false, it follows exports.configMaps.
enableConfigMapSubstitutions: null

# Reconciles the FieldExport objects whose source is of this service.
enableFieldExportReconciler: true

# What spec.connection and FieldExports may write to. Each gives the controller get, create, patch and
# delete on all such objects in the watched namespaces.
exports:
  configMaps: true
  # Whoever can create and read Secrets in a namespace can act as any ServiceAccount there.
  secrets: false
  # Has effect only where a kind has a host name.
  services: false
  # Has effect only where a pod can act as a kind.
  serviceAccounts: false

# Lets fields such as passwords come from Secrets. Where a kind has such a field, this gives the controller
# get, list and watch on all Secrets in the watched namespaces.
enableSecretFields: true

# Lets a namespace name an account or a team, whose role is in a ConfigMap in the release's namespace.
enableCARM: true

# Gives fields that users leave out the values in the ConfigMap ack-[[.Service]]-defaults, in the release's namespace.
enableDefaults: true

# Name: true or false. With ResourceAdoption or ReadOnlyResources false, an object that needs the feature stops,
# and says so. ACK's other gates are accepted, and switch nothing.
featureGates: {}
