moto: route53
kinds:
  HealthCheck:
    spec: {healthCheckConfig: {type: HTTPS, fullyQualifiedDomainName: example.com, resourcePath: /first}}
    edit: {healthCheckConfig: {resourcePath: /second}}
    sameToken: reply
  HostedZone:
    spec: {name: example.com, hostedZoneConfig: {comment: first}}
    edit: {hostedZoneConfig: {comment: second}}
    sameToken: HostedZoneAlreadyExists
  QueryLoggingConfig:
    spec: {hostedZoneID: "${HostedZone.status.id}", cloudWatchLogsLogGroupARN: "${usEastLogGroup}"}
  ReusableDelegationSet:
    spec: {}
    sameToken: DelegationSetAlreadyCreated
lacks:
  CIDRCollection: CreateCidrCollection
  HealthCheckSource: CreateHealthCheckSource
  TrafficPolicyInstance: CreateTrafficPolicyInstance
