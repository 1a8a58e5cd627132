Parameter:
  spec.type: It is immutable in ACK, and a change could store a SecureString in the clear.
ResourceDataSync:
  spec.syncSource.sourceType: The docs of UpdateResourceDataSync say that the account options cannot change.
