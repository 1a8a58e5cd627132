// Package moto runs the mock AWS, which is moto behind the services' fakes, and hands out accounts in it.
package moto

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/ackord/ackord/internal/testports"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/process"
)

// Region is where tests work.
const Region = "us-west-2"

//go:embed sitecustomize.py
var speedUps []byte

// Server is a moto_server and the fakes before it.
type Server struct {
	// url starts moto if it does not run yet.
	url    func() (string, error)
	client *http.Client
	fakes  []*fake.Service
	memo   memo

	mu       sync.Mutex
	accounts map[string]*awsproxy.Proxy
}

// Start starts moto in the group, and waits until it answers.
func Start(ctx context.Context, group *process.Group, fakes ...*fake.Service) (*Server, error) {
	server := OnDemand(ctx, group, fakes...)
	_, err := server.url()
	return server, err
}

// OnDemand returns a server that starts moto when a call first needs it.
func OnDemand(ctx context.Context, group *process.Group, fakes ...*fake.Service) *Server {
	return &Server{
		url:   sync.OnceValues(func() (string, error) { return launch(ctx, group) }),
		fakes: append([]*fake.Service{tokenService}, fakes...), accounts: map[string]*awsproxy.Proxy{},
		// moto's server closes each connection, and rules read replies as text.
		client: &http.Client{
			Transport:     &http.Transport{DisableKeepAlives: true, DisableCompression: true},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

func launch(ctx context.Context, group *process.Group) (url string, err error) {
	path, err := process.FindTool("moto_server")
	if err != nil {
		return "", err
	}
	address, err := testports.Reserve()
	if err != nil {
		return "", err
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", err
	}
	// Python runs a file of this name as it starts.
	if err := os.WriteFile(filepath.Join(group.Dir, "sitecustomize.py"), speedUps, 0o600); err != nil {
		return "", err
	}
	running, err := group.Start(process.Command{
		Path: path,
		Args: []string{"--host", host, "--port", port},
		Env: []string{
			"PYTHONPATH=" + group.Dir, "AWS_EC2_METADATA_DISABLED=true",
			"MOTO_IAM_LOAD_MANAGED_POLICIES=true", "MOTO_EC2_LOAD_DEFAULT_AMIS=false",
		},
	})
	if err != nil {
		return "", err
	}
	return "http://" + address, running.WaitOK(ctx, "http://"+address+"/moto-api/")
}

// forward sends a call to moto. Like AWS, it carries on when the caller has gone.
func (s *Server) forward(call *awsproxy.Call) *awsproxy.Reply {
	if harm, ok := destructive[call.Service+" "+call.Operation]; ok {
		return call.Fail(awsproxy.Error{
			Code: "RefusedByTestProxy", Message: "moto's " + call.Operation + " " + harm + "; answer it in a fake",
		})
	}
	return s.memo.serve(call, s.ask)
}

func (s *Server) ask(call *awsproxy.Call) *awsproxy.Reply {
	reply, err := s.roundTrip(call)
	if err != nil {
		return call.Fail(awsproxy.Error{Status: http.StatusBadGateway, Code: "MotoUnreachable", Message: err.Error()})
	}
	return reply
}

func (s *Server) roundTrip(call *awsproxy.Call) (*awsproxy.Reply, error) {
	url, err := s.url()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(call.Method, url+call.URL.RequestURI(), bytes.NewReader(call.Body))
	if err != nil {
		return nil, err
	}
	request.Host = call.Host
	request.Header = call.Header.Clone()
	request.Header.Del("Accept-Encoding")
	request.Header.Del("Expect")
	request.Header.Set("X-Moto-Account-Id", call.Account)

	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("reading moto's reply: %w", err)
	}
	// DynamoDB's checksum would not survive a rewritten body.
	response.Header.Del("X-Amz-Crc32")
	// AWS gives every reply a request id, and moto forgets it in some of these services' replies.
	if (call.Service == "route53" || call.Service == "cloudfront") && response.Header.Get("X-Amzn-Requestid") == "" {
		response.Header.Set("X-Amzn-Requestid", "moto")
	}
	return &awsproxy.Reply{Status: response.StatusCode, Header: response.Header, Body: body}, nil
}
