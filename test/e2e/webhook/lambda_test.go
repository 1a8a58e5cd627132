package webhook_test

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

// lambda stands in for AWS Lambda: a function URL on one side, and the runtime API on the other.
type lambda struct {
	events  chan events.LambdaFunctionURLRequest
	replies chan events.LambdaFunctionURLResponse

	// oneAtATime guards encode, which alternates, since a function URL may send a body either way.
	oneAtATime sync.Mutex
	encode     bool
}

func (l *lambda) functionURL(w http.ResponseWriter, r *http.Request) {
	l.oneAtATime.Lock()
	defer l.oneAtATime.Unlock()
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	l.encode = !l.encode
	event := events.LambdaFunctionURLRequest{Version: "2.0", RawPath: r.URL.Path, Body: string(body), IsBase64Encoded: l.encode}
	if event.RequestContext.HTTP.Method = r.Method; l.encode {
		event.Body = base64.StdEncoding.EncodeToString(body)
	}
	select {
	case l.events <- event:
	case <-r.Context().Done():
		return
	}
	reply := <-l.replies
	for name, value := range reply.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(reply.StatusCode)
	_, _ = io.WriteString(w, reply.Body)
}

func (l *lambda) runtimeAPI() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /2018-06-01/runtime/invocation/next", func(w http.ResponseWriter, r *http.Request) {
		select {
		case event := <-l.events:
			w.Header().Set("Lambda-Runtime-Aws-Request-Id", "one")
			w.Header().Set("Lambda-Runtime-Deadline-Ms", fmt.Sprint(time.Now().Add(time.Minute).UnixMilli()))
			_ = json.NewEncoder(w).Encode(event)
		case <-r.Context().Done():
		}
	})
	mux.HandleFunc("POST /2018-06-01/runtime/invocation/one/{outcome}", func(w http.ResponseWriter, r *http.Request) {
		var reply events.LambdaFunctionURLResponse
		if json.NewDecoder(r.Body).Decode(&reply) != nil || r.PathValue("outcome") != "response" {
			reply.StatusCode = http.StatusBadGateway
		}
		l.replies <- reply
		w.WriteHeader(http.StatusAccepted)
	})
	return mux
}

func TestServedByLambda(t *testing.T) {
	s := prepare(t)
	binary, err := world.BuildProgram(t.Context(), "sqs", "webhook-lambda")
	s.Must(err)
	l := &lambda{events: make(chan events.LambdaFunctionURLRequest), replies: make(chan events.LambdaFunctionURLResponse)}
	api, url := httptest.NewServer(l.runtimeAPI()), httptest.NewTLSServer(http.HandlerFunc(l.functionURL))
	defer api.Close()
	defer url.Close()
	group, err := process.NewGroup()
	s.Must(err)
	defer func() { s.Must(group.Close()) }()
	_, err = group.Start(process.Command{Path: binary, Env: []string{"AWS_LAMBDA_RUNTIME_API=" + api.Listener.Addr().String()}})
	s.Must(err)

	s.deploy(fmt.Sprintf("url: %q, caBundle: %q", url.URL, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: url.Certificate().Raw})))
	s.wantEveryReview()
	for range 2 {
		wantTooLargeRefused(s, url.Client(), url.URL)
	}

	controller, err := world.Build(t.Context(), "sqs")
	s.Must(err)
	for path, want := range map[string]bool{binary: true, controller: false} {
		// Opened here, the binary would be an input for the test cache, and every build touches it.
		modules, err := exec.CommandContext(t.Context(), "go", "version", "-m", path).Output()
		s.Must(err)
		if strings.Contains(string(modules), "\tgithub.com/aws/aws-lambda-go\t") != want {
			t.Errorf("%s links Lambda's library: %v, want %v", path, !want, want)
		}
	}
}
