limits:
  - {operations: [ImportCertificate], rate: 1, burst: 1}
  - {operations: [ListCertificates], rate: 8, burst: 8}
  - {operations: [DeleteCertificate, DescribeCertificate, ExportCertificate, GetCertificate, ListTagsForCertificate],
    rate: 10, burst: 10, each: true}
  - {operations: ["*"], rate: 5, burst: 5, each: true}

kinds:
  Certificate:
    doc: Certificate is a TLS certificate in AWS Certificate Manager, which ACM issues or a Secret supplies.
    inventory:
      list:
        operation: ListCertificates
        # Unless it is told all key types, ACM lists only RSA keys of up to 2,048 bits.
        constants: &anyKey
          Includes.KeyTypes: [RSA_1024, RSA_2048, RSA_3072, RSA_4096, EC_prime256v1, EC_secp384r1, EC_secp521r1]
      usual:
        spec.keyAlgorithm: [RSA_2048]
        spec.options.export: [DISABLED]
        spec.validationMethod: [DNS]
    # ACM issues another for the same spec, and an imported one's key is in its Secret.
    data: none
    protects: []
    omit:
      # An import has no token, so no create is repeated before a search by owner tag has had time to find it.
      - IdempotencyToken
      # These are for certificates that CloudFront, an ACME client or another root manages.
      - AcmeAccountId
      - AcmeEndpointArn
      - CertificateUsage
      - ManagedBy
      - RootHierarchyType
    create:
      operation: RequestCertificate
      hook: requestOrImport
      omitEmpty: [DomainValidationOptions, SubjectAlternativeNames]
      before: completeRequest
      covers: [spec.certificate, spec.certificateARN, spec.certificateChain, spec.exportTo, spec.privateKey]
    find: {operation: ListCertificates, constants: *anyKey, hook: findNamedFirst}
    read:
      output: {status.domainValidations: DomainValidationOptions}
      after: completeRead
      covers: [spec.certificateARN, spec.validationMethod, status.validationRecords]
    lifecycle:
      cause: status.failureReason
      ready: [ISSUED]
      failed: [EXPIRED, FAILED, INACTIVE, REVOKED, VALIDATION_TIMED_OUT]
    immutable: [spec.certificateARN, spec.certificateAuthorityARN, spec.domainName, spec.domainValidationOptions,
      spec.exportTo, spec.keyAlgorithm, spec.options.export, spec.subjectAlternativeNames, spec.validationMethod]
    rename: {Type: type_}
    normalize: normalize
    fields:
      spec.certificate:
        from: ImportCertificate.Certificate
        secret: true
        doc: Names the key of a Secret with a certificate to import, in PEM. Its chain may follow it.
      spec.certificateARN:
        type: string
        doc: The ARN of an imported certificate to take over and replace. It needs an adoption policy.
      spec.certificateAuthorityARN: {reference: {kind: acmpca/CertificateAuthority}}
      spec.certificateChain: {from: ImportCertificate.CertificateChain, secret: true}
      spec.domainName: {required: false, compare: dnsName}
      spec.domainValidationOptions: {writeOnly: true}
      spec.exportTo:
        type: secretTarget
        writeOnly: true
        doc: >-
          Names the key of a Secret that gets the certificate and its chain. The private key goes in tls.key.
          AWS charges for a public certificate that can be exported.
      spec.options.certificateTransparencyLoggingPreference: {default: ENABLED}
      spec.privateKey: {from: ImportCertificate.PrivateKey}
      spec.subjectAlternativeNames: {compare: dnsName}
      spec.validationMethod: {doc: "How ACM checks that the domains are yours: DNS, unless this says EMAIL."}
      status.domainValidations:
        from: DescribeCertificate.Certificate.DomainValidationOptions
        doc: "How each name is validated: domainName first, then the others in alphabetical order."
      status.validationRecords:
        from: "DescribeCertificate.Certificate.DomainValidationOptions[].ResourceRecord"
        as: map
        doc: The DNS record that validates each name. A name and its wildcard have the same one.
    updates:
      - step: [spec.options]
        during: [PENDING_VALIDATION]
        write: {operation: UpdateCertificateOptions, omit: [Options.Export]}
      - step: [spec.certificate, spec.certificateChain, spec.privateKey]
        during: [EXPIRED]
        inseparable: [[spec.certificate, spec.certificateChain, spec.privateKey]]
        write: {hook: reimport}
      - read: {hook: offerExport}

shapes:
  # spec.validationMethod says it.
  CertificateOptions: {omit: [ValidationMethod]}
  ResourceRecord: {members: {Type: {name: type_}}}
