# A model-written imitation of a file for ACK's chart: every value, most left empty, and a few that are not the chart's.
enabled: true
global: {team: a}
image: {repository: example.test/toys, tag: 1.0.3, pullPolicy: IfNotPresent, pullSecrets: []}
nameOverride: ""
fullnameOverride:
deployment:
  annotations: {}
  labels:
  containerPort: 8080
  replicas: 1
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  hostNetwork: false
  dnsPolicy: ClusterFirst
  strategy: {}
  extraVolumes: []
  extraVolumeMounts: []
  extraEnvVars:
role: {labels: {}}
metrics: {service: {create: false, type: ClusterIP}}
resources: {requests: {memory: 64Mi, cpu: 50m}, limits: {memory: 128Mi, cpu: 0.1}}
aws:
  account_id: "111122223333"
  region: us-west-2
  endpoint_url: ""
  identity_endpoint_url:
  allow_unsafe_aws_endpoint_urls: false
  credentials: {secretName: "", secretKey: credentials, profile: default}
log: {enable_development_logging: false, level: info}
installScope: cluster
watchNamespace: ""
watchSelectors: ""
resourceTags:
  - services.k8s.aws/controller-version=%CONTROLLER_SERVICE%-%CONTROLLER_VERSION%
  - app.kubernetes.io/managed-by=%MANAGED_BY%
deletionPolicy: delete
reconcile:
  defaultResyncPeriod: 36000
  resourceResyncPeriods: {}
  defaultMaxConcurrentSyncs: "1"
  resourceMaxConcurrentSyncs: {}
  resources: [Widget, Gadget]
serviceAccount: {create: true, name: ack-toys-controller, annotations: {}}
leaderElection: {enabled: false, namespace: ""}
enableCARM: true
enableCrossNamespace: true
featureGates: {ServiceLevelCARM: false, TeamLevelCARM: false, ReadOnlyResources: true, ResourceAdoption: true, IAMRoleSelector: false}
