# Edits of several writes, or that make a revision. The suite interrupts each write.
parameter.yaml:
  - spec: {value: goodbye, description: null, tags: {team: null, tier: front}}
