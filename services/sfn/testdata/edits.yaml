# Edits of several writes, or that make a revision. The suite interrupts each write.
state-machine.yaml:
  - spec: {publish: true}
  - spec: {definition: '{"StartAt": "Refuse", "States": {"Refuse": {"Type": "Fail"}}}'}
