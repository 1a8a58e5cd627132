Domain:
  spec.engineMode: The docs of UpdateDomainConfig say that it cannot be changed once the domain exists.
