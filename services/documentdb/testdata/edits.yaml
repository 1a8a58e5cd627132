# Edits of several writes, or that make a revision. The suite interrupts each write.
db-cluster.yaml:
  - spec: {deletionProtection: true, enableCloudwatchLogsExports: [audit]}
  - spec: {deletionProtection: false}
