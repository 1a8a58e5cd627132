package metrics

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/middleware"
	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

func TestEveryAttemptCounts(t *testing.T) {
	requests.Reset()
	failures.Reset()
	replies := make(chan int, 3)
	replies <- http.StatusServiceUnavailable
	replies <- 0
	replies <- http.StatusOK
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		status := <-replies
		if status == 0 {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(status)
		fmt.Fprint(w, "<GetCallerIdentityResponse><GetCallerIdentityResult/></GetCallerIdentityResponse>")
	}))
	defer server.Close()

	var lines []string
	log := funcr.New(func(_, line string) { lines = append(lines, line) }, funcr.Options{Verbosity: 1})
	_, err := sts.New(sts.Options{
		Region:       "us-west-2",
		BaseEndpoint: &server.URL,
		Credentials:  credentials.NewStaticCredentialsProvider("test", "test", ""),
		Retryer:      retry.AddWithMaxBackoffDelay(retry.NewStandard(), time.Millisecond),
		APIOptions:   []func(*middleware.Stack) error{Instrument},
	}).GetCallerIdentity(logr.NewContext(t.Context(), log), nil)
	if err != nil {
		t.Fatal(err)
	}

	if n := testutil.ToFloat64(requests.WithLabelValues("sts", "READ_ONE", "GetCallerIdentity")); n != 3 {
		t.Errorf("%v requests, want 3", n)
	}
	for status, want := range map[string]float64{"503": 1, "0": 1, "200": 0} {
		if n := testutil.ToFloat64(failures.WithLabelValues("sts", "GetCallerIdentity", status)); n != want {
			t.Errorf("%v failures with status %s, want %v", n, status, want)
		}
	}
	if want := slices.Repeat([]string{`"level"=1 "msg"="Calling AWS" "operation"="GetCallerIdentity"`}, 3); !slices.Equal(lines, want) {
		t.Errorf("log = %q", lines)
	}
}

func TestOperationType(t *testing.T) {
	for operation, want := range map[string]string{
		"CreateQueue": "CREATE", "DeleteQueue": "DELETE", "GetQueueAttributes": "GET_ATTRIBUTES", "SetQueueAttributes": "SET_ATTRIBUTES",
		"DescribeTable": "READ_ONE", "DescribeVpcs": "READ_MANY", "ListQueueTags": "READ_MANY", "TagQueue": "UPDATE",
	} {
		if got := operationType(awsop.Operation(operation)); got != want {
			t.Errorf("%s is %s, want %s", operation, got, want)
		}
	}
}
