moto: cognitoidp
kinds:
  Group:
    spec: {name: staff, userPoolID: "${UserPool.status.id}", description: first}
    edit: {description: second}
  IdentityProvider:
    spec:
      providerName: Google
      providerType: Google
      userPoolID: ${UserPool.status.id}
      providerDetails: {client_id: first}
    edit: {providerDetails: {client_id: second}}
  UserPool:
    spec: {name: orders, emailVerificationSubject: first}
    edit: {emailVerificationSubject: second}
  UserPoolDomain:
    spec: {domain: orders, userPoolID: "${UserPool.status.id}", managedLoginVersion: 1}
    edit: {managedLoginVersion: 2}
    before: 'LoginVersion":1'
    after: 'LoginVersion":2'
    correction: readShowsLoginVersion
lacks:
  CIMDPolicy: CreateCIMDPolicy
  ManagedLoginBranding: CreateManagedLoginBranding
  ResourceServer: DeleteResourceServer
  Terms: CreateTerms
  UserPoolReplica: CreateUserPoolReplica
