# Edits of several writes, or that make a revision. The suite interrupts each write.
rule.yaml:
  - spec: {state: DISABLED, targets: [{id: audit, arn: "arn:aws:sqs:us-west-2:111122223333:audit"}]}
