Certificate:
  spec: {domainName: example.com}
  notSentAtCreate:
    spec.certificateARN: It names a certificate to adopt, so no create is sent with it.
    spec.exportTo: It names the Secret that is written. AWS is only told that the certificate can be exported.
  setups:
    - fields: [spec.certificate, spec.certificateChain, spec.privateKey]
      spec: {certificate: {name: tls, key: tls.crt}, privateKey: {name: tls, key: tls.key}}
      status: {type_: IMPORTED}
