package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/smithy-go/middleware"
	"github.com/spf13/cobra"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/dryrun"
	"github.com/ackord/ackord/pkg/runtime/internal/installed"
)

// requestTimeout is the AWS CLI's.
const requestTimeout = time.Minute

// awsFlags holds the AWS CLI's flags, and what the user says of the controllers.
type awsFlags struct {
	profile, region, endpoint string
	clusterID                 string
	controllerFlags           []string
}

// addAWSFlags is for a subcommand that calls runner.
func (c *call) addAWSFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&c.aws.profile, "profile", "", "AWS profile, in place of $AWS_PROFILE")
	flags.StringVar(&c.aws.region, "region", "", "AWS region, in place of $AWS_REGION or the profile's")
	flags.StringVar(&c.aws.endpoint, "endpoint-url", "", "URL of every AWS service, in place of $AWS_ENDPOINT_URL")
	flags.StringVar(&c.aws.clusterID, "cluster-id", "", "The controllers' cluster id, if their Deployments cannot be read")
	flags.StringArrayVar(&c.aws.controllerFlags, "controller-flag", nil,
		"A flag that the controllers run with, if their Deployments cannot be read, as in --controller-flag=--deletion-policy=retain")
	for _, flag := range []string{"profile", "region", "endpoint-url", "cluster-id", "controller-flag"} {
		complete(cmd, flag, cobra.NoFileCompletions)
	}
}

// awsConfig finds credentials, region and endpoints as the AWS CLI does.
func (c *call) awsConfig(ctx context.Context) (aws.Config, error) {
	if c.AWS != nil {
		given := c.AWS.Copy()
		given.Region = cmp.Or(c.aws.region, given.Region)
		return given, nil
	}
	loaded, err := config.LoadDefaultConfig(ctx,
		config.WithSharedConfigProfile(c.aws.profile),
		config.WithRegion(c.aws.region),
		config.WithBaseEndpoint(c.aws.endpoint),
		config.WithHTTPClient(awshttp.NewBuildableClient().WithTimeout(requestTimeout)),
		config.WithAssumeRoleCredentialOptions(func(role *stscreds.AssumeRoleOptions) { role.TokenProvider = askForMFA }),
		config.WithAPIOptions([]func(*middleware.Stack) error{awsmiddleware.AddUserAgentKeyValue("ackord", version.String())}),
	)
	if err != nil {
		return loaded, fmt.Errorf("loading the AWS configuration: %w", err)
	}
	return loaded, nil
}

// askForMFA uses the terminal itself, since standard input and output may both carry manifests.
func askForMFA() (code string, err error) {
	tty, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return "", fmt.Errorf("the profile needs an MFA code, and there is no terminal to ask at: %w", err)
	}
	defer tty.Close()
	fmt.Fprint(tty, "MFA code: ")
	_, err = fmt.Fscanln(tty, &code)
	return code, err
}

// runner returns what runs the controllers' engine on the user's cluster and account.
func (c *call) runner(ctx context.Context) (*dryrun.Runner, error) {
	client, err := c.client()
	if err != nil {
		return nil, err
	}
	cluster, err := c.snapshot(ctx, client)
	if err != nil {
		return nil, err
	}
	loaded, err := c.awsConfig(ctx)
	if err != nil {
		return nil, err
	}
	flags := slices.Clone(c.aws.controllerFlags)
	if c.aws.clusterID != "" {
		flags = append(flags, "--cluster-id="+c.aws.clusterID)
	}
	return dryrun.New(dryrun.Config{
		Services: c.Services, Cluster: cluster, AWS: loaded, Now: c.Now, Note: c.note,
		Controllers: installed.New(installed.Config{Cluster: client, Region: loaded.Region, Flags: flags}),
	}), nil
}
