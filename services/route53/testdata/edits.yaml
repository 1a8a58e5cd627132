# Edits of several writes, or that make a revision. The suite interrupts each write.
health-check.yaml:
  - spec: {healthCheckConfig: {resourcePath: null, failureThreshold: 5}}
