package suite

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/ackord/ackord/pkg/runtime/cli"
)

// Output is what a run of the ackord command gave.
type Output struct {
	Stdout, Stderr string
	Code           int
}

// Ackord runs the command, with the simulation's services, on its cluster and account. The proxy records its calls.
// In stdin, ${account} stands for the account's id.
func (s *Simulation) Ackord(stdin string, args ...string) Output {
	s.T.Helper()
	config := s.AWS.Config.Copy()
	config.Credentials = credentials.NewStaticCredentialsProvider("ackord", "dummy", "")
	config.Retryer = func() aws.Retryer { return aws.NopRetryer{} }
	var stdout, stderr strings.Builder
	code := cli.Run(s.T.Context(), cli.Environment{
		Services: s.services, Cluster: s.controller.Dynamic(), AWS: &config, Now: s.clock.Now,
		In: strings.NewReader(strings.ReplaceAll(stdin, "${account}", s.AWS.ID)), Out: &stdout, Err: &stderr,
	}, args)
	return Output{stdout.String(), stderr.String(), code}
}
