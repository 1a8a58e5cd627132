package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var mayWrite = exchange.Terms{MayWrite: true}

// rig is a pool with one account.
type rig struct {
	pool  *Pool
	where *account.Account
}

func newRig(endpoint string, client aws.HTTPClient, limits ...throttle.Limit) rig {
	service := parts.Service{
		Name: "sqs", Kinds: []*parts.Kind{{Name: "Queue"}},
		NewClient: parts.Clients(func(config aws.Config, _ bool) *sqs.Client { return sqs.NewFromConfig(config) }),
	}
	config := aws.Config{
		Region: "us-west-2", BaseEndpoint: &endpoint, HTTPClient: client,
		Credentials: aws.NewCredentialsCache(credentials.NewStaticCredentialsProvider("dummy", "dummy", "")),
	}
	return rig{NewPool(Config{Service: service, Limits: limits}), &account.Account{ID: "111122223333", Config: config}}
}

// inProcess returns a rig whose requests are answered by serve, with a status code or an error.
func inProcess(serve func(*http.Request) (int, error), limits ...throttle.Limit) rig {
	return newRig("http://127.0.0.1", smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		status, err := serve(request)
		if err != nil {
			return nil, err
		}
		return reply(status, http.Header{}), nil
	}), limits...)
}

func reply(status int, header http.Header) *http.Response {
	header.Set("X-Amzn-Requestid", "id")
	if status == http.StatusTooManyRequests {
		header.Set("X-Amzn-Errortype", "ThrottlingException")
	} else if status != http.StatusOK {
		header.Set("X-Amzn-Errortype", "Failure")
	}
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader("{}"))}
}

// answering counts the requests, and answers each with the status.
func answering(status int, count *int) func(*http.Request) (int, error) {
	return func(*http.Request) (int, error) { *count++; return status, nil }
}

func (r rig) open() *Session { return r.pool.Open(r.where, account.Role{}, "Queue", false) }

func sdk(client exchange.Client) *sqs.Client {
	typed, err := exchange.ClientAs[sqs.Client](client)
	if err != nil {
		panic(err)
	}
	return typed
}

func read(ctx context.Context, client exchange.Client) error {
	_, err := sdk(client).ListQueues(ctx, &sqs.ListQueuesInput{})
	return err
}

func write(ctx context.Context, client exchange.Client) error {
	_, err := sdk(client).CreateQueue(ctx, &sqs.CreateQueueInput{QueueName: new("orders")})
	return err
}

func TestOnlyAWriteNeedsLeave(t *testing.T) {
	sent := 0
	s := inProcess(answering(http.StatusOK, &sent)).open()
	granted, client := s.Client(mayWrite), s.Client(exchange.Terms{})
	if err := write(t.Context(), client); !errors.Is(err, awserr.ErrUnsent) {
		t.Errorf("a write without leave: %v", err)
	}
	input := &sts.DecodeAuthorizationMessageInput{EncodedMessage: new("x")}
	_, err := sts.NewFromConfig(client.Config).DecodeAuthorizationMessage(t.Context(), input)
	if !errors.Is(err, awserr.ErrUnsent) || sent != 0 {
		t.Errorf("a hook's write without leave: %v, after %d requests", err, sent)
	}
	if err := errors.Join(read(t.Context(), client), write(t.Context(), granted)); err != nil || sent != 2 {
		t.Errorf("a read, and a write with leave: %v, after %d requests", err, sent)
	}
}

func TestOnlyAClientThatSendsOnceNeverRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := 0
		s := inProcess(answering(http.StatusTooManyRequests, &sent)).open()
		var got []int
		for _, once := range []bool{true, false, true, false} {
			sent = 0
			_ = write(t.Context(), s.Client(exchange.Terms{MayWrite: true, Once: once}))
			got = append(got, sent)
		}
		if want := []int{1, retry.DefaultMaxAttempts, 1, retry.DefaultMaxAttempts}; !slices.Equal(got, want) {
			t.Errorf("the calls made %v attempts, want %v", got, want)
		}
	})
}

func TestAWriteInDoubtIsNotRepeated(t *testing.T) {
	for name, failure := range map[string]error{"a server's error": nil, "no reply": io.ErrUnexpectedEOF} {
		synctest.Test(t, func(t *testing.T) {
			sent := 0
			client := inProcess(func(*http.Request) (int, error) {
				sent++
				return http.StatusInternalServerError, failure
			}).open().Client(mayWrite)
			if err := write(t.Context(), client); err == nil || awserr.Refused(err) || sent != 1 {
				t.Errorf("after %s, a write gives %v in %d attempts", name, err, sent)
			}
			sent = 0
			if err := read(t.Context(), client); sent != retry.DefaultMaxAttempts {
				t.Errorf("after %s, a read gives %v in %d attempts", name, err, sent)
			}
		})
	}
}

func TestAWriteThatWaitsPastItsTimeIsNotSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := 0
		limit := throttle.Limit{Operations: []string{"*"}, Rate: 1, Burst: 1}
		s := inProcess(answering(http.StatusOK, &sent), limit).open()
		client := s.Client(exchange.Terms{MayWrite: true, Once: true, SendBy: time.Now().Add(time.Second / 2)})
		if err := write(t.Context(), client); err != nil {
			t.Fatal(err)
		}
		err := write(t.Context(), client)
		if _, waits := errors.AsType[*parts.WaitError](err); !waits || sent != 1 {
			t.Errorf("the late write: %v, after %d requests", err, sent)
		}
		if err := read(t.Context(), client); err != nil {
			t.Errorf("a late read: %v", err)
		}
	})
}

func TestSessionsShareOneConnection(t *testing.T) {
	var connections atomic.Int64
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Amzn-Requestid", "id")
		_, _ = io.WriteString(w, "{}")
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	// The transport may dial while it is still putting the last connection back, unless it may have only one.
	one := func(transport *http.Transport) { transport.MaxConnsPerHost = 1 }
	r := newRig(server.URL, awshttp.NewBuildableClient().WithTransportOptions(one))
	for _, once := range []bool{false, true, false} {
		s := r.open()
		client := s.Client(exchange.Terms{MayWrite: true, Once: once})
		_, hookErr := sqs.NewFromConfig(client.Config).ListQueues(t.Context(), &sqs.ListQueuesInput{})
		if err := errors.Join(write(t.Context(), client), hookErr); err != nil {
			t.Fatal(err)
		}
		s.Close()
	}
	if got := connections.Load(); got != 1 {
		t.Errorf("three sessions opened %d connections", got)
	}
}

func TestSessionsShareTheRetryBudgetCredentialsAndSigningKeys(t *testing.T) {
	r := newRig("http://127.0.0.1", awshttp.NewBuildableClient())
	a, b := sdk(r.open().Client(mayWrite)).Options(), sdk(r.open().Client(exchange.Terms{})).Options()
	if a.Retryer != b.Retryer || a.Credentials != b.Credentials || a.HTTPSignerV4 != b.HTTPSignerV4 {
		t.Errorf("shared: the retryer %t, credentials %t, the signer %t",
			a.Retryer == b.Retryer, a.Credentials == b.Credentials, a.HTTPSignerV4 == b.HTTPSignerV4)
	}
}

func TestALaterSessionSignsByAWSsClock(t *testing.T) {
	theirs := time.Now().Add(48 * time.Hour).UTC()
	var signedAt string
	r := newRig("http://127.0.0.1", smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		signedAt = request.Header.Get("X-Amz-Date")
		return reply(http.StatusOK, http.Header{"Date": {theirs.Format(http.TimeFormat)}}), nil
	}))
	err := errors.Join(
		read(t.Context(), r.open().Client(exchange.Terms{})),
		write(t.Context(), r.open().Client(exchange.Terms{MayWrite: true, Once: true})),
	)
	signed, parseErr := time.Parse("20060102T150405Z", signedAt)
	if err != nil || parseErr != nil || theirs.Sub(signed).Abs() > time.Hour {
		t.Errorf("signed at %s when AWS's clock showed %v: %v", signedAt, theirs, err)
	}
}

func TestAHooksLookUpLastsFromSessionToSessionUntilAWrite(t *testing.T) {
	sent, asked := 0, 0
	r := inProcess(answering(http.StatusOK, &sent))
	ask := func() (string, error) { asked++; return fmt.Sprint(asked), nil }
	hook := parts.Run(func(ctx context.Context, _ *parts.Call[sqs.Client, struct{}, struct{}]) error {
		_, err := parts.Cached(ctx, "question", ask)
		return err
	})
	lookUp := func() error {
		return hook(t.Context(), &exchange.Exchange[parts.Request, parts.Reply]{Client: r.open().Client(exchange.Terms{})})
	}
	if err := errors.Join(lookUp(), lookUp()); err != nil || asked != 1 {
		t.Errorf("two sessions asked %d times: %v", asked, err)
	}
	if answer, _ := parts.Cached(t.Context(), "question", ask); answer != "2" {
		t.Errorf("outside an operation, the answer is %q", answer)
	}
	if err := errors.Join(write(t.Context(), r.open().Client(mayWrite)), lookUp()); err != nil || asked != 3 {
		t.Errorf("after a write, it has been asked %d times: %v", asked, err)
	}
}

// BenchmarkClient is what each binding pays for a client of its own. Compare BenchmarkCall.
func BenchmarkClient(b *testing.B) {
	s := newRig("http://127.0.0.1", awshttp.NewBuildableClient()).open()
	b.ReportAllocs()
	for b.Loop() {
		s.Client(mayWrite)
	}
}

// BenchmarkCall is the smallest call, with no network.
func BenchmarkCall(b *testing.B) {
	sent := 0
	client := inProcess(answering(http.StatusOK, &sent)).open().Client(mayWrite)
	b.ReportAllocs()
	for b.Loop() {
		if err := read(b.Context(), client); err != nil {
			b.Fatal(err)
		}
	}
}
