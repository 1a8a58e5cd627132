# Edits of several writes, or that make a revision. The suite interrupts each write.
domain.yaml:
  - spec: {engineVersion: OpenSearch_3.1, ebsOptions: {volumeSize: 30}}
