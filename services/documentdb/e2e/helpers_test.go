package documentdb_test

import (
	"context"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"

	"github.com/ackord/ackord/services/documentdb/fakedocumentdb"
	"github.com/ackord/ackord/services/documentdb/pkg/inventory"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/moto"
)

// recheck is longer than the time between two looks at an idle object.
const recheck = 11 * time.Minute

type (
	operation[In, Out any] = func(*sdk.Client, context.Context, *In, ...func(*sdk.Options)) (*Out, error)

	reader = func(context.Context, aws.Config, suite.Object) (string, error)
	writer = func(context.Context, aws.Config, suite.Object) error
)

// send calls an operation. Each example's resource has a fixed name, so the input can be too.
func send[In, Out any](call operation[In, Out], input In) writer {
	return func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
		_, err := call(sdk.NewFromConfig(cfg), ctx, &input)
		return err
	}
}

func read[In, Out any](call operation[In, Out], input In, absent string, pick func(*Out) string) reader {
	return func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
		output, err := call(sdk.NewFromConfig(cfg), ctx, &input)
		if err != nil {
			return "", suite.AbsentIf(err, absent)
		}
		return pick(output), nil
	}
}

// outside makes a call as someone else would.
func outside[In, Out any](s *suite.Simulation, call operation[In, Out], input In) *Out {
	s.T.Helper()
	output, err := call(sdk.NewFromConfig(s.AWS.Config), s.T.Context(), &input)
	s.Must(err)
	return output
}

// inside does what only AWS can.
func inside(s *suite.Simulation, do func(*fakedocumentdb.Fake)) { moto.Fake(s.AWS, do) }

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, inventory.Service())
}

func applyPassword(s *suite.Simulation) suite.Object {
	return s.Apply(
		"{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: correct-horse-battery}}")
}
