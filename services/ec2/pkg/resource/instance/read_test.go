package instance

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func TestEveryReservationIsRead(t *testing.T) {
	reservation := func(id, state string) string {
		return fmt.Sprintf("<item><instancesSet><item><instanceId>%s</instanceId><instanceState><name>%s</name></instanceState>"+
			"<tagSet><item><key>%s</key><value>me</value></item></tagSet></item></instancesSet></item>", id, state, parts.OwnerTag)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, "<DescribeInstancesResponse><reservationSet>%s%s</reservationSet></DescribeInstancesResponse>",
			reservation("i-old", "terminated"), reservation("i-new", "running"))
	}))
	defer server.Close()
	c := &call{
		Request: parts.Request{Owner: "me"}, Client: sdk.New(sdk.Options{Region: "us-west-2", BaseEndpoint: &server.URL}), Status: &api.InstanceStatus{},
	}
	if err := describeInstancesToFind(t.Context(), c); err != nil || convert.Value(c.Status.InstanceID) != "i-new" {
		t.Errorf("found %q: %v", convert.Value(c.Status.InstanceID), err)
	}
}
