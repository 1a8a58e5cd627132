package drift

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
)

func TestWhereTheQueueIsReached(t *testing.T) {
	const usual, emulator = "https://sqs.eu-west-1.amazonaws.com", "http://127.0.0.1:5000"
	for _, c := range []struct{ host, service, identity, region, endpoint string }{
		{usual, "", "", "eu-west-1", ""},
		{"https://sqs.us-gov-east-1.amazonaws.com", "", "", "us-gov-east-1", ""},
		{usual, "https://ec2.example", "", "eu-west-1", ""},
		{usual, emulator, emulator, "eu-west-1", emulator},
		{emulator, "https://ec2.example", "", region, emulator},
		{"https://eu-west-1.queue.amazonaws.com", "", "", "eu-west-1", "https://eu-west-1.queue.amazonaws.com"},
	} {
		client := sqs.Options{Region: region, BaseEndpoint: &c.service}
		aimAtQueue(&client, &options.Options{
			DriftQueueURL: c.host + "/" + ours + "/q", EndpointURL: c.service, IdentityEndpointURL: c.identity,
		})
		if got := aws.ToString(client.BaseEndpoint); got != c.endpoint || client.Region != c.region {
			t.Errorf("%+v: got %q in %s", c, got, client.Region)
		}
	}
}
