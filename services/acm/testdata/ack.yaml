updatable:
  Certificate spec.certificate: ImportCertificate replaces it under the same ARN
  Certificate spec.certificateChain: ImportCertificate replaces it under the same ARN
  Certificate spec.privateKey: ImportCertificate replaces it under the same ARN
