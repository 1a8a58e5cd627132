# It needs the network of examples/webapp. The order is of no account: each object waits for those that it refers to.
apiVersion: route53.services.k8s.aws/v1alpha1
kind: HostedZone
metadata:
  name: storefront
spec:
  name: example.com
---
apiVersion: acm.services.k8s.aws/v1alpha1
kind: Certificate
metadata:
  name: storefront
spec:
  domainName: shop.example.com
---
apiVersion: route53.services.k8s.aws/v1alpha1
kind: RecordSet
metadata:
  name: storefront-validation
spec:
  hostedZoneRef: {from: {name: storefront}}
  name: $(name)
  recordType: CNAME
  ttl: 300
  resourceRecords:
    - value: $(value)
  substitutions:
    name:
      objectFieldRef:
        service: acm
        kind: Certificate
        name: storefront
        fieldPath: status.domainValidations[0].resourceRecord.name
    value:
      objectFieldRef:
        service: acm
        kind: Certificate
        name: storefront
        fieldPath: status.domainValidations[0].resourceRecord.value
---
apiVersion: route53.services.k8s.aws/v1alpha1
kind: RecordSet
metadata:
  name: storefront
spec:
  hostedZoneRef: {from: {name: storefront}}
  name: shop
  recordType: A
  aliasTarget:
    dnsName: $(host)
    hostedZoneID: $(zone)
    evaluateTargetHealth: false
  substitutions:
    host:
      objectFieldRef: {service: elbv2, kind: LoadBalancer, name: storefront, fieldPath: status.dnsName}
    zone:
      objectFieldRef: {service: elbv2, kind: LoadBalancer, name: storefront, fieldPath: status.canonicalHostedZoneID}
---
# A load balancer needs two zones, and reaches only the tasks in those.
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: storefront-public-a
spec:
  vpcRef: {from: {name: webapp}}
  availabilityZone: $(aws.region)a
  cidrBlock: 10.20.10.0/24
  routeTableRefs:
    - from: {name: webapp-public}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: storefront-public-b
spec:
  vpcRef: {from: {name: webapp}}
  availabilityZone: $(aws.region)b
  cidrBlock: 10.20.11.0/24
  routeTableRefs:
    - from: {name: webapp-public}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: storefront-private-a
spec:
  vpcRef: {from: {name: webapp}}
  availabilityZone: $(aws.region)a
  cidrBlock: 10.20.12.0/24
  routeTableRefs:
    - from: {name: webapp-private}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: storefront-private-b
spec:
  vpcRef: {from: {name: webapp}}
  availabilityZone: $(aws.region)b
  cidrBlock: 10.20.13.0/24
  routeTableRefs:
    - from: {name: webapp-private}
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: LoadBalancer
metadata:
  name: storefront
spec:
  name: storefront
  scheme: internet-facing
  subnetRefs:
    - from: {name: storefront-public-a}
    - from: {name: storefront-public-b}
  securityGroupRefs:
    - from: {name: webapp-balancer}
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata:
  name: storefront
spec:
  name: storefront
  vpcRef: {from: {name: webapp}}
  targetType: ip
  protocol: HTTP
  port: 8080
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata:
  name: storefront
spec:
  loadBalancerRef: {from: {name: storefront}}
  protocol: HTTPS
  port: 443
  sslPolicy: ELBSecurityPolicy-TLS13-1-2-2021-06
  certificates:
    - certificateRef: {from: {name: storefront}}
  defaultActions:
    - type: forward
      targetGroupRef: {from: {name: storefront}}
---
apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: WebACL
metadata:
  name: storefront
spec:
  name: storefront
  scope: REGIONAL
  defaultAction: {allow: {}}
  visibilityConfig: {metricName: storefront, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
  rules:
    - name: common
      priority: 10
      overrideAction: {none: {}}
      visibilityConfig: {metricName: common, cloudWatchMetricsEnabled: true, sampledRequestsEnabled: true}
      statement:
        managedRuleGroupStatement: {vendorName: AWS, name: AWSManagedRulesCommonRuleSet}
---
apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: WebACLAssociation
metadata:
  name: storefront
spec:
  webACLRef: {from: {name: storefront}}
  loadBalancerRef: {from: {name: storefront}}
---
apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1
kind: LogGroup
metadata:
  name: storefront
  annotations:
    # This lets the logs go with the example. Leave it out where they matter.
    services.k8s.aws/force-delete: "true"
spec:
  name: /storefront/web
  retentionDays: 30
---
apiVersion: ssm.services.k8s.aws/v1alpha1
kind: Parameter
metadata:
  name: storefront-greeting
spec:
  name: /storefront/greeting
  type: String
  value: hello
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: storefront-execution
spec:
  name: storefront-execution
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "ecs-tasks.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  inlinePolicies:
    start-tasks: |
      {
        "Version": "2012-10-17",
        "Statement": [
          {"Effect": "Allow", "Action": ["logs:CreateLogStream", "logs:PutLogEvents"], "Resource": "$(logs)"},
          {"Effect": "Allow", "Action": "ssm:GetParameters", "Resource": "$(greeting)"}
        ]
      }
  substitutions:
    logs:
      objectFieldRef: {service: cloudwatchlogs, kind: LogGroup, name: storefront, fieldPath: status.arnPattern}
    greeting:
      objectFieldRef: {service: ssm, kind: Parameter, name: storefront-greeting}
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: storefront
spec:
  name: storefront
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata:
  name: storefront
spec:
  family: storefront
  requiresCompatibilities: [FARGATE]
  networkMode: awsvpc
  cpu: "256"
  memory: "512"
  executionRoleRef: {from: {name: storefront-execution}}
  containerDefinitions:
    - name: web
      image: public.ecr.aws/nginx/nginx-unprivileged:1.27
      portMappings:
        - containerPort: 8080
      secrets:
        - name: GREETING
          parameterRef: {from: {name: storefront-greeting}}
      logConfiguration:
        logDriver: awslogs
        options:
          awslogs-group: $(logs)
          awslogs-region: $(aws.region)
          awslogs-stream-prefix: web
  substitutions:
    logs:
      objectFieldRef: {service: cloudwatchlogs, kind: LogGroup, name: storefront, fieldPath: spec.name}
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata:
  name: storefront
spec:
  name: web
  clusterRef: {from: {name: storefront}}
  taskDefinitionRef: {from: {name: storefront}}
  launchType: FARGATE
  # The first count. From then on it is the autoscaler's.
  desiredCount: 2
  deploymentConfiguration:
    deploymentCircuitBreaker: {enable: true, rollback: true}
  networkConfiguration:
    awsVPCConfiguration:
      subnetRefs:
        - from: {name: storefront-private-a}
        - from: {name: storefront-private-b}
      securityGroupRefs:
        - from: {name: webapp-app}
  loadBalancers:
    - targetGroupRef: {from: {name: storefront}}
      containerName: web
      containerPort: 8080
---
apiVersion: applicationautoscaling.services.k8s.aws/v1alpha1
kind: ScalableTarget
metadata:
  name: storefront
spec:
  serviceNamespace: ecs
  resourceID: service/$(cluster)/$(service)
  scalableDimension: ecs:service:DesiredCount
  minCapacity: 2
  maxCapacity: 10
  substitutions:
    cluster:
      objectFieldRef: {service: ecs, kind: Cluster, name: storefront, fieldPath: spec.name}
    service:
      objectFieldRef: {service: ecs, kind: Service, name: storefront, fieldPath: spec.name}
---
apiVersion: applicationautoscaling.services.k8s.aws/v1alpha1
kind: ScalingPolicy
metadata:
  name: storefront
spec:
  policyName: cpu
  serviceNamespace: ecs
  scalableTargetRef: {from: {name: storefront}}
  scalableDimension: ecs:service:DesiredCount
  policyType: TargetTrackingScaling
  targetTrackingScalingPolicyConfiguration:
    targetValue: 60
    predefinedMetricSpecification: {predefinedMetricType: ECSServiceAverageCPUUtilization}
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata:
  name: storefront-alarms
spec:
  name: storefront-alarms
---
apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricAlarm
metadata:
  name: storefront-memory
spec:
  name: storefront-memory
  namespace: AWS/ECS
  metricName: MemoryUtilization
  dimensions:
    - {name: ClusterName, value: $(cluster)}
    - {name: ServiceName, value: $(service)}
  statistic: Average
  period: 60
  evaluationPeriods: 5
  comparisonOperator: GreaterThanThreshold
  threshold: 90
  alarmTopicRefs:
    - from: {name: storefront-alarms}
  substitutions:
    cluster:
      objectFieldRef: {service: ecs, kind: Cluster, name: storefront, fieldPath: spec.name}
    service:
      objectFieldRef: {service: ecs, kind: Service, name: storefront, fieldPath: spec.name}
