# The order is of no account: each object waits for those that it refers to.
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: webapp-private
spec:
  vpcRef: {from: {name: webapp}}
  routes:
    - destinationCIDRBlock: 0.0.0.0/0
      natGatewayRef: {from: {name: webapp}}
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: webapp
spec:
  name: webapp
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  policyRefs:
    - from: {name: webapp}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: webapp-app
spec:
  name: webapp-app
  description: The application, reachable from the load balancer
  vpcRef: {from: {name: webapp}}
  ingressRules:
    - ipProtocol: tcp
      fromPort: 8080
      toPort: 8080
      userIDGroupPairs:
        - groupRef: {from: {name: webapp-balancer}}
  egressRules:
    - ipProtocol: tcp
      fromPort: 443
      toPort: 443
      ipRanges:
        - cidrIP: 0.0.0.0/0
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: NATGateway
metadata:
  name: webapp
spec:
  subnetRef: {from: {name: webapp-public}}
  allocationRef: {from: {name: webapp-nat}}
---
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: webapp-jobs
spec:
  queueName: webapp-jobs
  visibilityTimeout: 120
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: webapp-private
spec:
  vpcRef: {from: {name: webapp}}
  cidrBlock: 10.20.1.0/24
  routeTableRefs:
    - from: {name: webapp-private}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: InternetGateway
metadata:
  name: webapp
spec:
  vpcRef: {from: {name: webapp}}
---
apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: webapp-assets
spec:
  # Bucket names are global.
  name: webapp-assets-$(aws.account)-$(aws.region)
  versioning:
    status: Enabled
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: webapp
spec:
  cidrBlocks: [10.20.0.0/16]
  enableDNSHostnames: true
  tags:
    Name: webapp
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: webapp-balancer
spec:
  name: webapp-balancer
  description: The load balancer, reachable from the internet
  vpcRef: {from: {name: webapp}}
  ingressRules:
    - ipProtocol: tcp
      fromPort: 443
      toPort: 443
      ipRanges:
        - cidrIP: 0.0.0.0/0
  egressRules:
    - ipProtocol: tcp
      fromPort: 8080
      toPort: 8080
      userIDGroupPairs:
        - groupRef: {from: {name: webapp-app}}
---
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata:
  name: webapp-sessions
spec:
  tableName: webapp-sessions
  billingMode: PAY_PER_REQUEST
  attributeDefinitions:
    - {attributeName: id, attributeType: S}
  keySchema:
    - {attributeName: id, keyType: HASH}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: webapp-public
spec:
  vpcRef: {from: {name: webapp}}
  cidrBlock: 10.20.0.0/24
  mapPublicIPOnLaunch: true
  routeTableRefs:
    - from: {name: webapp-public}
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Policy
metadata:
  name: webapp
spec:
  name: webapp
  substitutions:
    assets:
      objectFieldRef: {service: s3, kind: Bucket, name: webapp-assets}
    sessions:
      objectFieldRef: {service: dynamodb, kind: Table, name: webapp-sessions}
    jobs:
      objectFieldRef: {service: sqs, kind: Queue, name: webapp-jobs}
  policyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [
        {"Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject"], "Resource": "$(assets)/*"},
        {"Effect": "Allow", "Action": ["dynamodb:GetItem", "dynamodb:PutItem"], "Resource": "$(sessions)"},
        {"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "$(jobs)"}
      ]
    }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ElasticIPAddress
metadata:
  name: webapp-nat
spec:
  tags:
    Name: webapp-nat
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: webapp-public
spec:
  vpcRef: {from: {name: webapp}}
  routes:
    - destinationCIDRBlock: 0.0.0.0/0
      gatewayRef: {from: {name: webapp}}
