# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Certificate:
  type: AWS::CertificateManager::Certificate
  identifier: [CertificateArn]
  createOnly: [SubjectAlternativeNames, DomainValidationOptions, ValidationMethod, KeyAlgorithm, DomainName,
    CertificateAuthorityArn, CertificateExport]
  writeOnly: [DomainValidationOptions/*/HostedZoneId, ValidationMethod]
  actions: [acm-pca:GetCertificate, acm-pca:IssueCertificate, acm:AddTagsToCertificate, acm:DeleteCertificate,
    acm:DescribeCertificate, acm:ListTagsForCertificate, acm:RemoveTagsFromCertificate, acm:RequestCertificate,
    acm:UpdateCertificateOptions, route53:ChangeResourceRecordSets]
  names:
    CertificateArn: status.ackResourceMetadata.arn
    CertificateExport: spec.options.export
  reasons:
    - for: [createOnly spec.certificateARN,
        createOnly spec.exportTo,
        writeOnly spec.certificate,
        writeOnly spec.certificateChain,
        writeOnly spec.exportTo,
        writeOnly spec.privateKey]
      because: CloudFormation neither imports nor exports
    - for: [route53:ChangeResourceRecordSets]
      because: a RecordSet makes the validation record
    - for: [writeOnly ValidationMethod]
      because: DescribeCertificate shows it for each name
    - for: [writeOnly spec.domainValidationOptions]
      because: ACM reports an entry for every name, whichever were sent
