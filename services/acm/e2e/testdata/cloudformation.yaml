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
