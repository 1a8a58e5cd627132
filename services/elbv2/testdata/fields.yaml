Listener:
  notSentAtCreate: &default
    spec.certificates[].isDefault: &implied AWS does not take it. The field that a certificate is in says it.
    spec.additionalCertificates[].isDefault: *implied
  notSentOnEdit: *default
