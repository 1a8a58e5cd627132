package account

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
)

// Nothing is sent to the proxy: Go never uses one for loopback addresses.
const proxy = "http://127.0.0.1:1"

func TestMain(m *testing.M) {
	os.Clearenv()
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "HTTPS_PROXY": proxy,
	} {
		_ = os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

func identify(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, `<GetCallerIdentityResponse><GetCallerIdentityResult><Account>111122223333</Account>
		<Arn>arn:aws-cn:iam::111122223333:root</Arn></GetCallerIdentityResult></GetCallerIdentityResponse>`)
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func source(identityURL, serviceURL string) *Source {
	return NewSource("toys", &options.Options{Region: "cn-north-1", IdentityEndpointURL: identityURL, EndpointURL: serviceURL})
}

func get(t *testing.T, s *Source) *Account {
	t.Helper()
	account, err := s.Get(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return account
}

func setFile(t *testing.T, variable string, content []byte) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, path)
}

func TestCallersShareOneCall(t *testing.T) {
	var calls atomic.Int32
	impatient, giveUp := context.WithCancel(t.Context())
	answer := make(chan struct{})
	s := source(serve(t, func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		if agent := r.UserAgent(); !strings.Contains(agent, "ackord/"+version.String()) || !strings.Contains(agent, "toys-controller") {
			t.Errorf("user agent = %q", agent)
		}
		giveUp()
		<-answer
		identify(w, r)
	}), "")

	if _, err := s.Get(impatient); !errors.Is(err, context.Canceled) {
		t.Errorf("a caller that gave up got %v", err)
	}
	var callers sync.WaitGroup
	accounts := make([]*Account, 8)
	for i := range accounts {
		callers.Go(func() { accounts[i], _ = s.Get(t.Context()) })
	}
	close(answer)
	callers.Wait()

	want := get(t, s)
	if want.ID != "111122223333" || want.Partition != "aws-cn" || want.Region != "cn-north-1" || want.Config.BaseEndpoint != nil {
		t.Errorf("account = %+v", want)
	}
	for _, account := range accounts {
		if account != want {
			t.Errorf("got %p, want %p", account, want)
		}
	}
	if calls.Load() != 1 {
		t.Errorf("%d calls to STS", calls.Load())
	}
}

func TestFailuresAreNotKept(t *testing.T) {
	var calls atomic.Int32
	s := source(serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch calls.Add(1) {
		case 1:
			http.Error(w, "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>", http.StatusForbidden)
		case 2:
			fmt.Fprint(w, "<GetCallerIdentityResponse><GetCallerIdentityResult/></GetCallerIdentityResponse>")
		default:
			identify(w, r)
		}
	}), "")
	for _, want := range []string{"AccessDenied", `answered with account ""`} {
		if _, err := s.Get(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	get(t, s)
}

func TestCABundleProxyAndTimeoutTogether(t *testing.T) {
	var hang atomic.Bool
	done := make(chan struct{})
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hang.Load() {
			<-done
		}
		identify(w, r)
	}))
	defer server.Close()
	defer close(done)
	t.Setenv("AWS_MAX_ATTEMPTS", "1")
	s := source(server.URL, server.URL)
	s.options.HTTPTimeout = 3 * time.Second
	if _, err := s.Get(t.Context()); err == nil || !strings.Contains(err.Error(), "certificate") {
		t.Fatalf("without the bundle: %v", err)
	}

	setFile(t, "AWS_CA_BUNDLE", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	cfg := get(t, s).Config

	unsent := httptest.NewRequest(http.MethodGet, "https://service.invalid", nil)
	if via, err := cfg.HTTPClient.(*awshttp.BuildableClient).GetTransport().Proxy(unsent); err != nil || fmt.Sprint(via) != proxy {
		t.Errorf("proxy = %v, %v", via, err)
	}

	hang.Store(true)
	_, err := sts.NewFromConfig(cfg).GetCallerIdentity(t.Context(), nil)
	if timeout, ok := errors.AsType[net.Error](err); !ok || !timeout.Timeout() {
		t.Errorf("a hung request gave %v", err)
	}
}

func TestWebIdentityUsesTheIdentityEndpoint(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	t.Setenv("AWS_ROLE_ARN", "arn:aws-cn:iam::111122223333:role/controller")
	setFile(t, "AWS_WEB_IDENTITY_TOKEN_FILE", []byte("token"))
	identity := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("Action") != "AssumeRoleWithWebIdentity" {
			identify(w, r)
			return
		}
		fmt.Fprint(w, `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials><AccessKeyId>assumed</AccessKeyId>
			<SecretAccessKey>test</SecretAccessKey><SessionToken>test</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
			</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`)
	})
	service := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("STS was called at the service's endpoint") })

	cfg := get(t, source(identity, service)).Config
	if credentials, err := cfg.Credentials.Retrieve(t.Context()); err != nil || credentials.AccessKeyID != "assumed" {
		t.Errorf("key %q, error %v", credentials.AccessKeyID, err)
	}
	if got := aws.ToString(cfg.BaseEndpoint); got != service {
		t.Errorf("endpoint = %q", got)
	}
}

func TestMaxAttemptsYieldsToACopysRetryer(t *testing.T) {
	t.Setenv("AWS_MAX_ATTEMPTS", "7")
	var calls atomic.Int32
	cfg := get(t, source(serve(t, identify), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(http.StatusServiceUnavailable)
	}))).Config
	if n := sts.NewFromConfig(cfg).Options().Retryer.MaxAttempts(); n != 7 {
		t.Errorf("%d attempts by default, want 7", n)
	}

	cfg.Retryer = func() aws.Retryer { return retry.AddWithMaxAttempts(retry.NewStandard(), 1) }
	if _, err := sts.NewFromConfig(cfg).GetCallerIdentity(t.Context(), nil); err == nil || calls.Load() != 1 {
		t.Errorf("%d calls, error %v", calls.Load(), err)
	}
}
