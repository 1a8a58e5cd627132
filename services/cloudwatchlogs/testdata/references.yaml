# Why a field has no reference to a shipped kind that AWS publishes as its source. See docs/testing.md.
LogGroup:
  spec.name lambda/Function: It is the group's own name. Templates only build it from a function's, as a substitution can.
