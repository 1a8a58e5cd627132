# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Domain:
  type: AWS::OpenSearchService::Domain
  identifier: [DomainName]
  createOnly: [DomainName, EngineMode]
  conditionalCreateOnly: [EncryptionAtRestOptions/properties, AdvancedSecurityOptionsEnabled]
  writeOnly: [AdvancedSecurityOptions/MasterUserOptions, AdvancedSecurityOptions/SAMLOptions/MasterUserName,
    AdvancedSecurityOptions/SAMLOptions/MasterBackendRole, AdvancedSecurityOptions/JWTOptions/PublicKey]
  actions: [es:AddTags, es:CreateDomain, es:DeleteDomain, es:DescribeDomain, es:DescribeDomainChangeProgress,
    es:ListTags, es:RemoveTags, es:UpdateDomain, es:UpgradeDomain]
  names: {DomainName: spec.name}
  reasons:
    - for: [es:DescribeDomainChangeProgress]
      because: DescribeDomain shows how the latest change has gone
    - for: [es:UpdateDomain]
      because: the operation is UpdateDomainConfig
VPCEndpoint: {}
