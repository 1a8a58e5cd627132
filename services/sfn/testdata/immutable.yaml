StateMachine:
  spec.type_: The type that UpdateStateMachine takes is that of the encryption.
