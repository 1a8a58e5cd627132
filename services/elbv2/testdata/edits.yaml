# Edits of several writes, or that make a revision. The suite interrupts each write.
target-group.yaml:
  - spec: {attributes: [{key: stickiness.enabled, value: "true"}], targets: [{id: 10.0.1.10, port: 8080}]}
