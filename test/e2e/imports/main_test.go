// Package imports_test tests ackord import and ackord orphans.
package imports_test

import (
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	apigatewayv2 "github.com/ackord/ackord/services/apigatewayv2/pkg/inventory"
	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	dynamodb "github.com/ackord/ackord/services/dynamodb/pkg/inventory"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2 "github.com/ackord/ackord/services/ec2/pkg/inventory"
	"github.com/ackord/ackord/services/iam/fakeiam"
	iam "github.com/ackord/ackord/services/iam/pkg/inventory"
	"github.com/ackord/ackord/services/kms/fakekms"
	kms "github.com/ackord/ackord/services/kms/pkg/inventory"
	"github.com/ackord/ackord/services/lambda/fakelambda"
	lambda "github.com/ackord/ackord/services/lambda/pkg/inventory"
	"github.com/ackord/ackord/services/rds/fakerds"
	rds "github.com/ackord/ackord/services/rds/pkg/inventory"
	"github.com/ackord/ackord/services/s3/fakes3"
	s3 "github.com/ackord/ackord/services/s3/pkg/inventory"
	"github.com/ackord/ackord/services/secretsmanager/fakesecretsmanager"
	secretsmanager "github.com/ackord/ackord/services/secretsmanager/pkg/inventory"
	"github.com/ackord/ackord/services/sns/fakesns"
	sns "github.com/ackord/ackord/services/sns/pkg/inventory"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	sqs "github.com/ackord/ackord/services/sqs/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
)

// services are those of the application. Each service's own tests import its examples.
var services = []parts.Service{
	apigatewayv2.Service(), dynamodb.Service(), ec2.Service(), iam.Service(), kms.Service(), lambda.Service(),
	rds.Service(), s3.Service(), secretsmanager.Service(), sns.Service(), sqs.Service(),
}

func TestMain(m *testing.M) {
	suite.Main(m,
		fakeapigatewayv2.Service, fakedynamodb.Service, fakeec2.Service, fakeiam.Service, fakekms.Service,
		fakelambda.Service, fakerds.Service, fakes3.Service, fakesecretsmanager.Service, fakesns.Service,
		fakesqs.Service)
}

func simulate(t *testing.T, names ...string) *suite.Simulation {
	t.Helper()
	return suite.Simulate(t, slices.DeleteFunc(slices.Clone(services), func(service parts.Service) bool {
		return !slices.Contains(names, service.Name)
	})...)
}
