Certificate:
  spec.options.export: The docs of CertificateOptions say that it cannot be updated.
  spec.validationMethod: The move from email to DNS is one way and takes steps of its own, which the kind does not follow.
