# Edits of several writes, or that make a revision. The suite interrupts each write.
file-system.yaml:
  - spec: {throughputMode: bursting, lifecyclePolicies: null, replicationConfiguration: [{region: us-west-2}]}
  - spec: {replicationConfiguration: []}
