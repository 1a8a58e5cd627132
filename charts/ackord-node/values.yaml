# The node has the release's name. Give each release a namespace of its own.

image:
  # Required. Build it with: docker build --build-arg SERVICE=ackord-node .
  repository: ""
  # By default, the chart's appVersion.
  tag: ""
  pullSecrets: []

# The ConfigMap of launch profiles, in the release's namespace. You create it. By default <release>-profiles.
profilesConfigMap: ""

# Required. Where pods may launch, and so where the provider may read Secrets and write Instances. Each must exist.
# ["*"] is the whole cluster.
namespaces: []
# The IAMRoleSelectors that profiles name as roleSelector. The provider may use them in those namespaces.
roleSelectors: []

# How many pods, and so instances, the node may have.
maxPods: 250
# How long a pod waits for its instance and its agent.
startTimeout: 30m
# Instances must let the provider's pod reach this port.
agentPort: 10251
# The API server must reach this port of the provider's pod, for logs and exec.
kubeletPort: 10250
metricsPort: 8080

# Who signs the certificate of kubeletPort, for an API server that checks it: kubernetes.io/kubelet-serving on most
# clusters that do. The provider may then approve that signer's requests. With "" it signs its own.
# auto is beta.eks.amazonaws.com/app-serving on EKS, and "" elsewhere.
certificateSigner: auto

resources:
  requests: {cpu: 50m, memory: 128Mi}
  limits: {memory: 512Mi}
podAnnotations: {}
nodeSelector: {}
# Keep these two: the provider must leave a lost worker well before the node's own pods are evicted, after 5 minutes.
tolerations:
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
priorityClassName: ""
