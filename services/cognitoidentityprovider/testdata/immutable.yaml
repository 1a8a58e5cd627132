UserPoolClient:
  spec.clientSecret: AWS only adds a second secret beside it, and the first must outlive the applications that use it.
