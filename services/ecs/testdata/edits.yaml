# Edits of several writes, or that make a revision. The suite interrupts each write.
cluster.yaml:
  - spec: {capacityProviders: [FARGATE], settings: null}
task-definition.yaml:
  - spec: {memory: "2048", tags: {tier: front}}
service.yaml:
  - spec: {desiredCount: 1, enableExecuteCommand: true}
