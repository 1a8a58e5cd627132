image: {repository: example.test/toys, tag: 20240101, pullPolicy: Always, pullSecrets: [one, {name: two}]}
nameOverride: toy
fullnameOverride: toy-controller
deployment:
  annotations: {port: 9090, note: "a: b\n{{ c }}"}
  labels: {paid: true, app.kubernetes.io/name: other}
  containerPort: 9090
  replicas: 2
  nodeSelector: {pool: 7}
  tolerations: [{key: spot, operator: Exists}]
  affinity: {nodeAffinity: {}}
  priorityClassName: high
  hostNetwork: true
  dnsPolicy: ClusterFirstWithHostNet
  strategy: {type: Recreate}
  extraVolumes: [{name: ca, configMap: {name: ca}}]
  extraVolumeMounts: [{name: ca, mountPath: /ca}]
  extraEnvVars: [{name: AWS_CA_BUNDLE, value: /ca/ca.pem}]
  extraArgs: [--http-client-timeout=30s]
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
role: {labels: {tier: 1}}
metrics: {service: {create: true, type: NodePort}, serviceMonitor: {create: true}}
podDisruptionBudget: {create: true}
exports: {services: true, serviceAccounts: true}
resources: {limits: {memory: 1Gi}}
aws:
  region: eu-west-1
  apiThrottle: ["Get*|List*=10:20", "*=0.5:1"]
  batchWindow: 2s
  endpoint_url: http://127.0.0.1:5000
  identity_endpoint_url: http://127.0.0.1:5001
  allow_unsafe_aws_endpoint_urls: true
  endpoint_use_path_style: true
  assumeRoleExternalID: "012345"
  credentials: {secretName: aws.keys, secretKey: file, profile: $(dev)}
log: {enable_development_logging: true, level: debug}
clusterID: "012345"
installScope: namespace
watchNamespace: a, b,a
watchSelectors: team in (a,b),!old
resourceTags: ['list=a,b', 'said="hi": $(HOME) $$ #1', 'ns=%K8S_NAMESPACE%']
deletionPolicy: retain
dryRun: true
opa:
  url: http://127.0.0.1:8181/v1/data/ackord/decision?strict-builtin-errors=true
  timeout: 3s
reconcile:
  defaultResyncPeriod: 3600000
  resourceResyncPeriods: {Widget: 1000000, Gadget: 5}
  defaultMaxConcurrentSyncs: 2
  resourceMaxConcurrentSyncs: {Widget: 3}
  resources: [Widget, Gadget]
serviceAccount: {create: true, name: toys, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/toys"}}
leaderElection: {enabled: true, namespace: leases}
enableCARM: true
enableCrossNamespace: true
enableConfigMapSubstitutions: true
extraKinds: [tops/Top/tops]
extraReferrers: ["kites/Kite/kites:spec.tails[].widgetRef=toys/Widget"]
enableDefaults: true
featureGates: {ReadOnlyResources: true, IAMRoleSelector: false}
