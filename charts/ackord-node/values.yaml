# The node has the release's name. Give each release a namespace of its own.

image:
  # Required. Build it with: docker build --build-arg SERVICE=ackord-node .
  repository: ""
  # By default, the chart's appVersion.
  tag: ""
  pullSecrets: []

# The ConfigMap of launch profiles, in the release's namespace. You create it. By default <release>-profiles.
profilesConfigMap: ""

# The only namespaces whose Secrets, ConfigMaps and Instances the provider may touch. Each must exist. Empty means all.
namespaces: []

# How many pods the scheduler may put on the node, and so how many instances it starts.
maxPods: 250
# How long a pod waits for its instance and its agent.
startTimeout: 30m
# Instances must let the provider's pod reach this port.
agentPort: 10251
# The API server must reach this port of the provider's pod, for logs and exec.
kubeletPort: 10250
metricsPort: 8080

# A kubernetes.io/tls Secret for kubeletPort, where the API server checks kubelets' certificates.
tlsSecret: ""

resources:
  requests: {cpu: 50m, memory: 128Mi}
  limits: {memory: 512Mi}
podAnnotations: {}
nodeSelector: {}
tolerations: []
priorityClassName: ""
