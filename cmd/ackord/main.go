// Command ackord plans, imports and explains AWS objects. Named kubectl-ackord, it is a kubectl plugin.
package main

import (
	"github.com/ackord/ackord/pkg/runtime/cli"
	"github.com/ackord/ackord/pkg/runtime/parts"
	apigatewayv2 "github.com/ackord/ackord/services/apigatewayv2/pkg/inventory"
	dynamodb "github.com/ackord/ackord/services/dynamodb/pkg/inventory"
	ec2 "github.com/ackord/ackord/services/ec2/pkg/inventory"
	ecr "github.com/ackord/ackord/services/ecr/pkg/inventory"
	eks "github.com/ackord/ackord/services/eks/pkg/inventory"
	elasticache "github.com/ackord/ackord/services/elasticache/pkg/inventory"
	iam "github.com/ackord/ackord/services/iam/pkg/inventory"
	kms "github.com/ackord/ackord/services/kms/pkg/inventory"
	lambda "github.com/ackord/ackord/services/lambda/pkg/inventory"
	rds "github.com/ackord/ackord/services/rds/pkg/inventory"
	s3 "github.com/ackord/ackord/services/s3/pkg/inventory"
	secretsmanager "github.com/ackord/ackord/services/secretsmanager/pkg/inventory"
	sns "github.com/ackord/ackord/services/sns/pkg/inventory"
	sqs "github.com/ackord/ackord/services/sqs/pkg/inventory"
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
