# Amazon Cognito's quotas: 15 calls a second in each category, and 5 for one operation on one pool.
limits:
  - {operations: ["Describe*", "List*"], rate: 5, burst: 15, each: true}
  - {operations: ["*"], rate: 5, burst: 15}

awaits:
  - {what: the pool's domain to be deleted, code: InvalidParameterException, messages: [has a domain configured]}
  - {what: the SMS role to trust Cognito, code: InvalidSmsRoleTrustRelationshipException, messages: [trust relationship]}
  - {what: the SMS role to be allowed to publish, code: InvalidSmsRoleAccessPolicyException, messages: [permission]}
  - {what: the parent domain to have an A record, code: InvalidParameterException, messages: [not able to resolve]}

members:
  LambdaArn: {reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: lambdaAliasRef}]}}

shapes:
  AnalyticsConfigurationType: {members: {RoleArn: {reference: {kind: iam/Role}}}}
  CustomDomainConfigType: {members: {CertificateArn: {reference: {kind: acm/Certificate}}}}
  EumsSmsConfigurationType: {members: {CallerArn: {reference: {kind: iam/Role}}}}
  FailoverType:
    members: {PrimaryRoute53HealthCheckId: {reference: {kind: route53/HealthCheck, from: status.id}}}
  KeyConfigurationType: {members: {KmsKeyArn: {reference: {kind: kms/Key}, compare: key}}}
  LambdaConfigType:
    members:
      CreateAuthChallenge:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: createAuthChallengeAliasRef}]}
      CustomMessage:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: customMessageAliasRef}]}
      DefineAuthChallenge:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: defineAuthChallengeAliasRef}]}
      KMSKeyID: {reference: {kind: kms/Key}, compare: key}
      PostAuthentication:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: postAuthenticationAliasRef}]}
      PostConfirmation:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: postConfirmationAliasRef}]}
      PreAuthentication:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: preAuthenticationAliasRef}]}
      PreSignUp:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: preSignUpAliasRef}]}
      PreTokenGeneration:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: preTokenGenerationAliasRef}]}
      UserMigration:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: userMigrationAliasRef}]}
      VerifyAuthChallengeResponse:
        reference: {kind: lambda/Function, or: [{kind: lambda/Alias, name: verifyAuthChallengeResponseAliasRef}]}
  MessageTemplateType: {members: {SMSMessage: {name: sMSMessage}}}
  SmsConfigurationType: {members: {SnsCallerArn: {reference: {kind: iam/Role}}}}

fields:
  spec.userPoolID: {reference: {kind: UserPool, from: status.id}}

kinds:
  UserPool:
    doc: >-
      UserPool is an Amazon Cognito directory of users. AWS takes no snapshot of one, so deleting it waits for
      force-delete or the deletion policy retain.
    inventory:
      list: {operation: ListUserPools, constants: {MaxResults: 60}}
      derived: [spec.adminCreateUserConfig.unusedAccountValidityDays, spec.emailVerificationMessage,
        spec.emailVerificationSubject, spec.smsVerificationMessage]
      usual:
        spec.policies.passwordPolicy.minimumLength: []
        spec.schema[].mutable: []
        spec.usernameConfiguration.caseSensitive: []
    data: unrecoverable
    protects:
      - spec.accountRecoverySetting
      - spec.adminCreateUserConfig.allowAdminCreateUserOnly
      - spec.deletionProtection
      - spec.keyConfiguration
      - spec.mfaConfiguration
      - spec.policies
      - spec.userAttributeUpdateSettings
      - spec.userPoolAddOns
      - spec.userPoolTier
    connection: {details: {userPoolID: status.id}}
    rename: {PoolName: name, Name: name}
    omit: [UserPoolTags]
    # With no mechanism, AWS is asked for its legacy recovery.
    create: {input: {UserPoolTags: tags}, omitEmpty: [AccountRecoverySetting], before: prepareCreate}
    find: {hook: findByOwnerTag}
    read: {output: {tags: UserPoolTags}, after: observe, covers: [spec.schema]}
    tags: {also: spec.userPoolTags}
    fields:
      spec.deletionProtection: {default: INACTIVE}
      spec.deviceConfiguration: {switch: true}
      spec.emailConfiguration.emailSendingAccount: {default: COGNITO_DEFAULT}
      spec.mfaConfiguration: {default: "OFF"}
      spec.smsConfiguration: {switch: true}
      spec.smsConfiguration.eumsSms:
        switch: true
        excludes: [spec.smsConfiguration.externalID, spec.smsConfiguration.snsCallerARN,
          spec.smsConfiguration.snsRegion]
      spec.smsConfiguration.snsCallerARN: {excludes: [spec.smsConfiguration.eumsSms]}
      spec.userPoolAddOns.advancedSecurityMode: {default: "OFF"}
      spec.userPoolTier: {default: ESSENTIALS}
      spec.usernameConfiguration.caseSensitive: {default: true}
      spec.verificationMessageTemplate.defaultEmailOption: {default: CONFIRM_WITH_CODE}
    updates:
      - step: [spec.schema]
        write: {hook: addAttributes}
      # It has its own write, so that no refused setting holds up a deletion.
      - {step: [spec.deletionProtection], write: {hook: setDeletionProtection}, whileDeleting: true}
      - step: [spec.name]
        name: settings
        rest: true
        write:
          operation: UpdateUserPool
          omitEmpty: [AccountRecoverySetting]
          hook: updateSettings
          before: prepareUpdate
        replaces: true
        always: [spec.deletionProtection]

  UserPoolClient:
    doc: UserPoolClient lets an application sign in the users of a pool.
    inventory:
      list:
        operation: ListUserPoolClients
        constants: {MaxResults: 60}
        input: {UserPoolId: spec.userPoolID}
        notFound: [ResourceNotFoundException]
        resource: UserPoolClients[]
        output: {status.clientID: ClientId}
      usual:
        spec.authSessionValidity: [3]
    data: none
    protects:
      - spec.enableTokenRevocation
      - spec.explicitAuthFlows
      - spec.preventUserExistenceErrors
      - spec.readAttributes
      - spec.refreshTokenRotation
      - spec.writeAttributes
    connection: {details: {clientID: status.clientID}}
    identity: [spec.userPoolID, status.clientID]
    find: {operation: ListUserPoolClients, constants: {MaxResults: 60}}
    foundBy: [spec.clientName]
    read: {after: observeSecret, covers: [spec.generateSecret, spec.publishSecretsInAWSSecretsManager]}
    normalize: dropZeroValidity
    immutable: [spec.clientSecret, spec.generateSecret]
    fields:
      spec.analyticsConfiguration: {switch: true}
      spec.analyticsConfiguration.applicationARN:
        excludes: [spec.analyticsConfiguration.applicationID, spec.analyticsConfiguration.externalID,
          spec.analyticsConfiguration.roleARN]
      spec.analyticsConfiguration.applicationID: {excludes: [spec.analyticsConfiguration.applicationARN]}
      spec.enableTokenRevocation: {default: true}
      spec.preventUserExistenceErrors: {default: LEGACY}
      spec.publishSecretsInAWSSecretsManager: {default: false}
      spec.refreshTokenRotation.feature: {default: DISABLED}
      spec.tokenValidityUnits.accessToken: {default: hours}
      spec.tokenValidityUnits.idToken: {default: hours}
      spec.tokenValidityUnits.refreshToken: {default: days}
    updates:
      - step: [spec.clientName]
        name: settings
        rest: true
        write: {before: dropRescaledValidities}
        replaces: true

  UserPoolDomain:
    doc: UserPoolDomain hosts the sign-in pages and the OAuth endpoints of a pool.
    inventory: {list: {hook: listDomains}}
    data: none
    protects: [spec.customDomainConfig]
    connection: {details: {domain: spec.domain}}
    omit: [CloudFrontDomain]
    create: {operation: CreateUserPoolDomain, hook: unlessTaken}
    read: {after: requireOwnPool}
    fields:
      spec.managedLoginVersion: {default: 1}
    updates:
      - {step: [spec.customDomainConfig, spec.managedLoginVersion, spec.routing], replaces: true}
