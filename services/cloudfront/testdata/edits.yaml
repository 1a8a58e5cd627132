# Edits of several writes, or that make a revision. The suite interrupts each write.
function.yaml:
  - spec: {functionCode: ZnVuY3Rpb24gaGFuZGxlcihlKSB7IHJldHVybiBlLnJlcXVlc3Q7IH0=}
