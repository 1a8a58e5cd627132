limits:
  - {operations: [CreateDeployment], rate: 0.2, burst: 1}
  - {operations: [CreateVpcLink], rate: 0.066, burst: 1}
  - {operations: [DeleteVpcLink, CreateDomainName, UpdateDomainName, DeleteDomainName], rate: 0.033, burst: 1, each: true}
  - {operations: ["*"], rate: 10, burst: 40}

awaits:
  - {what: another change to the API, code: ConflictException, messages: [concurrent modification]}
  - {what: a route, code: BadRequestException, messages: [no routes exist, At least one route is required]}
  - {what: the route that spec.routeSettings names, code: NotFoundException, messages: [Unable to find Route by key]}
  - {what: the stage, code: BadRequestException, messages: [Invalid stage identifier]}
  - {what: the issuer, code: BadRequestException, messages: [Caught exception when connecting to]}
  # These refuse a delete.
  - what: what uses it to go
    code: BadRequestException
    messages: [remove all API mappings, remove all base path mappings, Active stages pointing, Cannot delete vpc link]

fields:
  spec.apiID: {reference: {kind: API, from: status.apiID}}
  spec.description: &text {default: ""}

partial: [Update*]

kinds:
  API:
    doc: API is an HTTP or WebSocket API. Deleting it deletes its routes, integrations, authorizers, deployments and stages.
    inventory:
      usual:
        spec.apiKeySelectionExpression: [$request.header.x-api-key]
        spec.routeSelectionExpression: [$request.method $request.path, "${request.method} ${request.path}"]
    data: none
    protects: [spec.disableExecuteAPIEndpoint]
    list: GetApis
    arn: arn:${partition}:apigateway:${region}::/apis/${status.apiID}
    connection: {details: {id: status.apiID, endpoint: status.apiEndpoint}}
    # ImportApi takes no tags, so nothing could find its result. A body is imported into a new, tagged API instead.
    create: {before: prepareForImport}
    find: {operation: GetApis, resource: "Items[]"}
    read: {after: observeSourceARN}
    normalize: dropIdleImportOption
    defaultEmpty: [spec.disableExecuteAPIEndpoint, spec.disableSchemaValidation, spec.version]
    fields:
      spec.basepath: {from: ReimportApi.Basepath, writeOnly: true}
      spec.body:
        writeOnly: true
        doc: An OpenAPI definition of an HTTP API, in JSON or YAML. Each edit replaces all the API's routes, integrations and authorizers.
      spec.corsConfiguration: {atomic: true}
      # AWS reports the names of headers in lower case, and is not known to keep the case of the others.
      spec.corsConfiguration.allowHeaders: &anyCase {compare: ignoreCase}
      spec.corsConfiguration.allowMethods: *anyCase
      spec.corsConfiguration.allowOrigins: *anyCase
      spec.corsConfiguration.exposeHeaders: *anyCase
      spec.credentialsARN: {writeOnly: true, reference: &role {kind: iam/Role}}
      spec.failOnWarnings: {from: ReimportApi.FailOnWarnings, writeOnly: true, doc: Whether a warning makes the import of body fail.}
      spec.ipAddressType: {default: ipv4}
      spec.name: {required: false, doc: The name of the API. It may be left to the title in body.}
      spec.protocolType: {required: false, doc: "HTTP or WEBSOCKET. With body, it is HTTP and may be left out."}
      spec.routeKey: {writeOnly: true}
      spec.routeSelectionExpression: {equal: sameExpression}
      spec.target:
        writeOnly: true
        reference: &function
          kind: lambda/Function
          name: functionRef
          or: [{kind: lambda/Alias, name: aliasRef}, {kind: lambda/Version, name: versionRef}]
      status.sourceARN: {type: string, doc: "The pattern that every call through the API matches, for the sourceARN of a function's permission."}
    updates:
      # First, since an import overwrites the name, description, version and CORS settings.
      - step: [spec.body, spec.basepath, spec.failOnWarnings]
        write: {operation: ReimportApi, before: checkImport}
        replaces: true
      - step: [spec.corsConfiguration]
        delete: DeleteCorsConfiguration
        replaces: true
      - {rest: true, inseparable: [[spec.target, spec.routeKey, spec.credentialsARN]]}

  APIMapping:
    doc: APIMapping serves a stage of an API under a path of a custom domain name.
    data: none
    protects: []
    list: GetApiMappings
    find: {operation: GetApiMappings, resource: "Items[]"}
    foundBy: [spec.apiMappingKey]
    fields:
      spec.apiMappingKey: *text
      spec.domainName: {reference: {kind: DomainName, from: spec.domainName, name: domainRef}}
      spec.stage: {reference: {kind: Stage, from: spec.stageName}}
    updates:
      # Half an edit would serve the wrong stage under a path.
      - {rest: true, separable: false, always: [spec.stage]}

  Authorizer:
    doc: Authorizer checks the callers of routes, by a JSON Web Token or with a Lambda function.
    inventory: {usual: {spec.authorizerResultTTLInSeconds: [300]}}
    data: none
    protects: []
    list: GetAuthorizers
    find: {operation: GetAuthorizers, resource: "Items[]"}
    foundBy: [spec.name]
    normalize: qualifyFunction
    fields:
      spec.authorizerCredentialsARN: {default: "", reference: *role}
      spec.authorizerURI:
        doc: The Lambda function of a REQUEST authorizer, as its ARN or as the URI by which API Gateway invokes it.
        reference: *function
      spec.enableSimpleResponses: {default: false}
      # The order is that of the cache key.
      spec.identitySource: {ordered: true}
    updates:
      # Half an edit could let the wrong callers in.
      - {rest: true, separable: false}

  # A Deployment and an Integration have no token, tag or name, so they have no find.
  Deployment:
    doc: Deployment is a snapshot of an API's routes and integrations, taken when it is created, for a stage to serve.
    inventory: {list: {after: judgeDeployment}}
    data: none
    protects: []
    list: GetDeployments
    immutable: [spec.stageName]
    fields:
      # A reference would make the stage's deletion wait for the deployment's, which AWS refuses until the stage is gone.
      spec.stageName: {doc: An existing stage that is pointed at the deployment when that is created.}

  DomainName:
    doc: DomainName is a custom domain name under which APIs are served.
    data: none
    protects: [spec.mutualTLSAuthentication]
    list: GetDomainNames
    arn: arn:${partition}:apigateway:${region}::/domainnames/${spec.domainName}
    omit: [DomainNameArn]
    create: {before: omitEmptyTruststore}
    lifecycle: {state: status.domainNameStatus, ready: [AVAILABLE], failed: [PENDING_CERTIFICATE_REIMPORT], cause: status.domainNameStatusMessage}
    fields:
      # An empty URI switches mutual TLS off.
      spec.mutualTLSAuthentication.truststoreURI: *text
      spec.mutualTLSAuthentication.truststoreVersion: *text
      spec.routingMode: {default: API_MAPPING_ONLY}
      status.apiGatewayDomainName: {from: "GetDomainName.DomainNameConfigurations[].ApiGatewayDomainName", doc: The host that the domain's DNS record must point at.}
      status.domainNameStatus: {from: "GetDomainName.DomainNameConfigurations[].DomainNameStatus", doc: "AVAILABLE, UPDATING, PENDING_CERTIFICATE_REIMPORT or PENDING_OWNERSHIP_VERIFICATION."}
      status.domainNameStatusMessage: {from: "GetDomainName.DomainNameConfigurations[].DomainNameStatusMessage", doc: More about the state.}
      status.hostedZoneID: {from: "GetDomainName.DomainNameConfigurations[].HostedZoneId", doc: The Route 53 zone for an alias record to apiGatewayDomainName.}
      status.truststoreWarnings: {from: GetDomainName.MutualTlsAuthentication.TruststoreWarnings}
    updates:
      - step: [spec.domainNameConfigurations, spec.mutualTLSAuthentication, spec.routingMode]
        write: {before: dropOldTruststoreVersion}
        always: [spec.domainNameConfigurations]
        during: [PENDING_CERTIFICATE_REIMPORT, PENDING_OWNERSHIP_VERIFICATION]

  Integration:
    doc: Integration is a backend to which routes send requests, such as a Lambda function or an HTTP endpoint.
    inventory:
      list: {after: judgeIntegration}
      usual: {spec.timeoutInMillis: [29000, 30000]}
    data: none
    protects: [spec.tlsConfig.serverNameToVerify]
    list: GetIntegrations
    defaultEmpty: [spec.requestParameters, spec.requestTemplates, spec.responseParameters, spec.templateSelectionExpression,
      spec.tlsConfig.serverNameToVerify]
    fields:
      spec.connectionID:
        default: ""
        reference: {kind: VPCLink, from: status.vpcLinkID, needsReady: true}
      spec.connectionType: {default: INTERNET}
      spec.credentialsARN: {default: "", reference: *role}
      spec.integrationURI:
        reference:
          kind: lambda/Function
          name: functionRef
          or:
            - {kind: lambda/Alias, name: aliasRef}
            - {kind: lambda/Version, name: versionRef}
            - {kind: elbv2/Listener, name: listenerRef}
      # An HTTP API reports none.
      spec.passthroughBehavior: {default: WHEN_NO_MATCH}
    updates:
      # AWS checks the parameters against the type and subtype in the same request.
      - step: [spec.integrationType, spec.integrationSubtype, spec.requestParameters, spec.responseParameters, spec.requestTemplates,
          spec.connectionID, spec.connectionType, spec.contentHandlingStrategy, spec.credentialsARN, spec.description,
          spec.integrationMethod, spec.integrationURI, spec.passthroughBehavior, spec.payloadFormatVersion,
          spec.templateSelectionExpression, spec.tlsConfig]
        write: {operation: UpdateIntegration, before: clearOldParameters}
        always: &typed [spec.integrationType, spec.integrationSubtype, spec.requestParameters]
      # The default depends on the API's protocol. The write repeats the parameters, so it waits for them.
      - step: [spec.timeoutInMillis]
        needs: [spec.requestParameters]
        always: *typed
        delete: {hook: resetTimeout}

  Route:
    doc: Route sends the requests that match its key to an integration.
    inventory: {list: {after: judgeRoute}}
    data: none
    protects: [spec.apiKeyRequired, spec.authorizationScopes, spec.authorizationType, spec.authorizerID]
    list: GetRoutes
    find: {operation: GetRoutes, resource: "Items[]"}
    foundBy: [spec.routeKey]
    normalize: qualifyTarget
    defaultEmpty: [spec.apiKeyRequired, spec.authorizationScopes, spec.modelSelectionExpression, spec.operationName, spec.requestModels,
      spec.routeResponseSelectionExpression]
    fields:
      spec.authorizationType: {default: NONE}
      spec.authorizerID:
        default: ""
        reference: {kind: Authorizer, from: status.authorizerID}
      spec.target:
        default: ""
        doc: The integration, as integrations/<id> or its id alone.
        reference: {kind: Integration, from: status.integrationID}
    updates:
      # An authorizer is checked against the type in the same request.
      - step: [spec.authorizationType, spec.authorizerID, spec.authorizationScopes, spec.apiKeyRequired, spec.routeKey, spec.target,
          spec.modelSelectionExpression, spec.operationName, spec.requestModels, spec.routeResponseSelectionExpression]
        write: {operation: UpdateRoute, before: dropUnusedAuthorizer}
        always: [spec.authorizationType, spec.authorizerID]
      - collection: spec.requestParameters
        add: UpdateRoute
        change: UpdateRoute
        remove: {operation: DeleteRouteRequestParameter, input: {RequestParameterKey: key}}

  Stage:
    doc: Stage serves a deployment of an API under a name.
    inventory: {list: {after: judgeStage}}
    data: none
    protects: [spec.clientCertificateID]
    list: GetStages
    arn: arn:${partition}:apigateway:${region}::/apis/${spec.apiID}/stages/${spec.stageName}
    create: {before: omitLoggingOffAtCreate}
    read: {after: observeStage}
    normalize: dropWhatHasNoEffect
    defaultEmpty: [spec.autoDeploy, spec.clientCertificateID, spec.defaultRouteSettings.dataTraceEnabled,
      spec.defaultRouteSettings.detailedMetricsEnabled, spec.stageVariables]
    fields:
      spec.accessLogSettings.destinationARN: {equal: sameLogGroup}
      spec.accessLogSettings.format: {equal: sameLine}
      spec.defaultRouteSettings.loggingLevel: {default: "OFF"}
      spec.deploymentID: {reference: {kind: Deployment, from: status.deploymentID, needsReady: true}}
      spec.description: {doc: "The description of the stage. AWS can change it, but not clear it."}
    updates:
      # First, and old keys before new ones: AWS refuses updates while a key names a route that has gone.
      - collection: spec.routeSettings
        removeFirst: true
        separable: true
        add: {operation: UpdateStage, before: omitLoggingOff}
        change: {operation: UpdateStage, before: omitLoggingOff, hook: replaceRouteSettings}
        remove: {operation: DeleteRouteSettings, input: {RouteKey: key}}
      - step: [spec.accessLogSettings]
        delete: DeleteAccessLogSettings
      - step: [spec.stageVariables]
        write: {operation: UpdateStage, before: clearOldVariables}
      - step: [spec.autoDeploy]
      - rest: true
        write: {before: omitLoggingOff}
      # It cannot be set while autoDeploy is on, and may rely on new variables.
      - step: [spec.deploymentID]
        needs: [spec.autoDeploy, spec.stageVariables]

  VPCLink:
    doc: VPCLink lets HTTP APIs reach load balancers and services in a VPC.
    data: none
    protects: []
    list: GetVpcLinks
    arn: arn:${partition}:apigateway:${region}::/vpclinks/${status.vpcLinkID}
    find: {operation: GetVpcLinks, resource: "Items[]"}
    fields:
      spec.securityGroupIDs: {reference: {kind: ec2/SecurityGroup, from: status.id}}
      spec.subnetIDs: {reference: {kind: ec2/Subnet, from: status.subnetID}}

shapes:
  AccessLogSettings: {members: {DestinationArn: {reference: {kind: cloudwatchlogs/LogGroup, name: logGroupRef}}}}
  JWTConfiguration:
    members: {Audience: {reference: {kind: cognitoidentityprovider/UserPoolClient, from: status.clientID}}}
  DomainNameConfiguration:
    # AWS sets these; status has all but the date.
    omit: [ApiGatewayDomainName, CertificateUploadDate, DomainNameStatus, DomainNameStatusMessage, HostedZoneId]
    members:
      CertificateArn: {reference: {kind: acm/Certificate}}
      OwnershipVerificationCertificateArn: {reference: {kind: acm/Certificate}}
