package drift

import (
	"context"
	"net/url"
	"regexp"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
)

// Connect returns a function that gives the client for the drift queue, which has the controller's own credentials.
func Connect(accounts *account.Source, opts *options.Options) func(context.Context) (Messages, error) {
	var made atomic.Pointer[sqs.Client]
	return func(ctx context.Context) (Messages, error) {
		if made.Load() == nil {
			own, err := accounts.Get(ctx)
			if err != nil {
				return nil, err
			}
			made.Store(sqs.NewFromConfig(own.Config, func(client *sqs.Options) { aimAtQueue(client, opts) }))
		}
		return made.Load(), nil
	}
}

var (
	regionInHost = regexp.MustCompile(`(?:^|\.)([a-z]{2,4}(?:-[a-z]+)+-\d+)\.`)
	usualHost    = regexp.MustCompile(`^sqs\.[a-z0-9-]+\.amazonaws\.com(\.cn)?$`)
)

// aimAtQueue is needed because the SDK sends a queue's URL as a parameter, and does not go to it.
func aimAtQueue(client *sqs.Options, opts *options.Options) {
	address, _ := url.Parse(opts.DriftQueueURL) // The flag has been checked.
	if found := regionInHost.FindStringSubmatch(address.Host); found != nil {
		client.Region = found[1]
	}
	switch {
	case !usualHost.MatchString(address.Host):
		client.BaseEndpoint = aws.String(address.Scheme + "://" + address.Host)
	case opts.EndpointURL != "" && opts.EndpointURL != opts.IdentityEndpointURL:
		// That endpoint is the managed service's alone. One that STS shares is an emulator's, which serves SQS too.
		client.BaseEndpoint = nil
	}
	// A message that fails its checksum would fail the whole batch, and is only a hint anyway.
	client.DisableMessageChecksumValidation = true
}
