# What the API model does not say about permissions. docs/iam-policy.md describes the keys.
grants:
  PrivateCertificates: {for: [RequestCertificate], actions: [acm-pca:GetCertificate, acm-pca:IssueCertificate]}
