APIMapping:
  plural: apimappings
  fields:
    spec.apiID: string
    spec.apiMappingKey: string
    spec.apiRef: ref
    spec.domainName: string
    spec.domainRef: ref
    spec.stage: string
    status.apiMappingID: string
API:
  plural: apis
  fields:
    spec.apiKeySelectionExpression: string
    spec.basepath: string
    spec.body: string
    spec.corsConfiguration.allowCredentials: boolean
    spec.corsConfiguration.allowHeaders[]: string
    spec.corsConfiguration.allowMethods[]: string
    spec.corsConfiguration.allowOrigins[]: string
    spec.corsConfiguration.exposeHeaders[]: string
    spec.corsConfiguration.maxAge: integer
    spec.credentialsARN: string
    spec.description: string
    spec.disableExecuteAPIEndpoint: boolean
    spec.disableSchemaValidation: boolean
    spec.failOnWarnings: boolean
    spec.name: string
    spec.protocolType: string
    spec.routeKey: string
    spec.routeSelectionExpression: string
    spec.tags{}: string
    spec.target: string
    spec.version: string
    status.apiEndpoint: string
    status.apiGatewayManaged: boolean
    status.apiID: string
    status.createdDate: string
    status.importInfo[]: string
    status.warnings[]: string
Authorizer:
  plural: authorizers
  fields:
    spec.apiID: string
    spec.apiRef: ref
    spec.authorizerCredentialsARN: string
    spec.authorizerPayloadFormatVersion: string
    spec.authorizerResultTTLInSeconds: integer
    spec.authorizerType: string
    spec.authorizerURI: string
    spec.enableSimpleResponses: boolean
    spec.identitySource[]: string
    spec.identityValidationExpression: string
    spec.jwtConfiguration.audience[]: string
    spec.jwtConfiguration.issuer: string
    spec.name: string
    status.authorizerID: string
Deployment:
  plural: deployments
  fields:
    spec.apiID: string
    spec.apiRef: ref
    spec.description: string
    spec.stageName: string
    status.autoDeployed: boolean
    status.createdDate: string
    status.deploymentID: string
    status.deploymentStatus: string
    status.deploymentStatusMessage: string
DomainName:
  plural: domainnames
  fields:
    spec.domainName: string
    spec.domainNameConfigurations[].certificateARN: string
    spec.domainNameConfigurations[].certificateName: string
    spec.domainNameConfigurations[].endpointType: string
    spec.domainNameConfigurations[].ownershipVerificationCertificateARN: string
    spec.domainNameConfigurations[].securityPolicy: string
    spec.mutualTLSAuthentication.truststoreURI: string
    spec.mutualTLSAuthentication.truststoreVersion: string
    spec.tags{}: string
    status.apiMappingSelectionExpression: string
Integration:
  plural: integrations
  fields:
    spec.apiID: string
    spec.apiRef: ref
    spec.connectionID: string
    spec.connectionRef: ref
    spec.connectionType: string
    spec.contentHandlingStrategy: string
    spec.credentialsARN: string
    spec.description: string
    spec.integrationMethod: string
    spec.integrationSubtype: string
    spec.integrationType: string
    spec.integrationURI: string
    spec.passthroughBehavior: string
    spec.payloadFormatVersion: string
    spec.requestParameters{}: string
    spec.requestTemplates{}: string
    spec.responseParameters{}{}: string
    spec.templateSelectionExpression: string
    spec.timeoutInMillis: integer
    spec.tlsConfig.serverNameToVerify: string
    status.apiGatewayManaged: boolean
    status.integrationID: string
    status.integrationResponseSelectionExpression: string
Route:
  plural: routes
  fields:
    spec.apiID: string
    spec.apiKeyRequired: boolean
    spec.apiRef: ref
    spec.authorizationScopes[]: string
    spec.authorizationType: string
    spec.authorizerID: string
    spec.authorizerRef: ref
    spec.modelSelectionExpression: string
    spec.operationName: string
    spec.requestModels{}: string
    spec.requestParameters{}.required: boolean
    spec.routeKey: string
    spec.routeResponseSelectionExpression: string
    spec.target: string
    spec.targetRef: ref
    status.apiGatewayManaged: boolean
    status.routeID: string
Stage:
  plural: stages
  fields:
    spec.accessLogSettings.destinationARN: string
    spec.accessLogSettings.format: string
    spec.apiID: string
    spec.apiRef: ref
    spec.autoDeploy: boolean
    spec.clientCertificateID: string
    spec.defaultRouteSettings.dataTraceEnabled: boolean
    spec.defaultRouteSettings.detailedMetricsEnabled: boolean
    spec.defaultRouteSettings.loggingLevel: string
    spec.defaultRouteSettings.throttlingBurstLimit: integer
    spec.defaultRouteSettings.throttlingRateLimit: number
    spec.deploymentID: string
    spec.deploymentRef: ref
    spec.description: string
    spec.routeSettings{}.dataTraceEnabled: boolean
    spec.routeSettings{}.detailedMetricsEnabled: boolean
    spec.routeSettings{}.loggingLevel: string
    spec.routeSettings{}.throttlingBurstLimit: integer
    spec.routeSettings{}.throttlingRateLimit: number
    spec.stageName: string
    spec.stageVariables{}: string
    spec.tags{}: string
    status.apiGatewayManaged: boolean
    status.createdDate: string
    status.lastDeploymentStatusMessage: string
    status.lastUpdatedDate: string
VPCLink:
  plural: vpclinks
  fields:
    spec.name: string
    spec.securityGroupIDs[]: string
    spec.subnetIDs[]: string
    spec.tags{}: string
    status.createdDate: string
    status.vpcLinkID: string
    status.vpcLinkStatus: string
    status.vpcLinkStatusMessage: string
    status.vpcLinkVersion: string
