// Command ackord plans, imports and explains AWS objects. Named kubectl-ackord, it is a kubectl plugin.
package main

import (
	"github.com/ackord/ackord/pkg/runtime/cli"
	"github.com/ackord/ackord/pkg/runtime/parts"
	apigatewayv2 "github.com/ackord/ackord/services/apigatewayv2/pkg/resource"
	dynamodb "github.com/ackord/ackord/services/dynamodb/pkg/resource"
	ec2 "github.com/ackord/ackord/services/ec2/pkg/resource"
	ecr "github.com/ackord/ackord/services/ecr/pkg/resource"
	eks "github.com/ackord/ackord/services/eks/pkg/resource"
	elasticache "github.com/ackord/ackord/services/elasticache/pkg/resource"
	iam "github.com/ackord/ackord/services/iam/pkg/resource"
	kms "github.com/ackord/ackord/services/kms/pkg/resource"
	lambda "github.com/ackord/ackord/services/lambda/pkg/resource"
	rds "github.com/ackord/ackord/services/rds/pkg/resource"
	s3 "github.com/ackord/ackord/services/s3/pkg/resource"
	secretsmanager "github.com/ackord/ackord/services/secretsmanager/pkg/resource"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	sqs "github.com/ackord/ackord/services/sqs/pkg/resource"
)

func main() { cli.Main(services()...) }

// services lists every shipped service.
func services() []parts.Service {
	return []parts.Service{
		apigatewayv2.Service(),
		dynamodb.Service(),
		ec2.Service(),
		ecr.Service(),
		eks.Service(),
		elasticache.Service(),
		iam.Service(),
		kms.Service(),
		lambda.Service(),
		rds.Service(),
		s3.Service(),
		secretsmanager.Service(),
		sns.Service(),
		sqs.Service(),
	}
}
