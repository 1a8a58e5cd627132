// Package imports_test tests ackord import and ackord orphans.
package imports_test

import (
	"slices"
	"testing"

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
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/shipped"
)

var services = []parts.Service{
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

func TestMain(m *testing.M) { suite.Main(m, shipped.Fakes...) }

func simulate(t *testing.T, names ...string) *suite.Simulation {
	t.Helper()
	return suite.Simulate(t, slices.DeleteFunc(slices.Clone(services), func(service parts.Service) bool {
		return !slices.Contains(names, service.Name)
	})...)
}

func TestEveryShippedKindCanBeListed(t *testing.T) {
	if len(services) != len(shipped.Fakes) {
		t.Errorf("the tests know %d services, and %d are shipped", len(services), len(shipped.Fakes))
	}
	for _, service := range services {
		for _, kind := range service.Kinds {
			if kind.List == nil {
				t.Errorf("%s %s has no list; set inventory in its generator.yaml", service.Name, kind.Name)
			}
		}
	}
}
