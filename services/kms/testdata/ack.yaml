updatable:
  Key spec.description: UpdateKeyDescription changes it
