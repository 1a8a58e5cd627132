// Package moto runs the mock AWS, and hands out accounts in it.
package moto

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/ackord/ackord/internal/testports"
	"github.com/ackord/ackord/test/internal/awsproxy"
	"github.com/ackord/ackord/test/internal/process"
)

// Region is where tests work.
const Region = "us-west-2"

// Server is a running moto_server.
type Server struct {
	url string

	mu       sync.Mutex
	accounts map[string]*awsproxy.Proxy
}

// Start starts moto in the group, and waits until it answers.
func Start(ctx context.Context, group *process.Group) (*Server, error) {
	path, err := process.FindTool("moto_server")
	if err != nil {
		return nil, err
	}
	address, err := testports.Reserve()
	if err != nil {
		return nil, err
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	running, err := group.Start(process.Command{
		Path: path,
		Args: []string{"--host", host, "--port", port},
		Env:  []string{"MOTO_IAM_LOAD_MANAGED_POLICIES=true", "MOTO_EC2_LOAD_DEFAULT_AMIS=false", "AWS_EC2_METADATA_DISABLED=true"},
	})
	if err != nil {
		return nil, err
	}
	server := &Server{url: "http://" + address, accounts: map[string]*awsproxy.Proxy{}}
	if err := running.WaitOK(ctx, server.url+"/moto-api/"); err != nil {
		return nil, err
	}
	return server, nil
}

// Account is an empty AWS account behind a proxy of its own. Only bucket names are shared with other accounts.
type Account struct {
	*awsproxy.Proxy
	ID string
	// URL is the endpoint of every service.
	URL string
	// Config is for a test's own SDK clients. Their calls are neither recorded nor faulted.
	Config aws.Config

	server *httptest.Server
}

// NewAccount returns an account that nobody has used.
func (s *Server) NewAccount() *Account {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := fmt.Sprintf("1%011d", len(s.accounts)+1)
	proxy := awsproxy.New(s.url, id)
	s.accounts[id] = proxy
	server := httptest.NewServer(s.followingRoles(proxy))
	return &Account{
		Proxy: proxy, ID: id, URL: server.URL, server: server,
		Config: aws.Config{
			Region:       Region,
			BaseEndpoint: aws.String(server.URL),
			Credentials:  credentials.NewStaticCredentialsProvider(awsproxy.ObserverAccessKey, "dummy", ""),
		},
	}
}

// followingRoles sends a call that an assumed role signed to the proxy of that role's account.
func (s *Server) followingRoles(own *awsproxy.Proxy) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		proxy := own
		if id := awsproxy.AssumedAccount(r); id != "" {
			s.mu.Lock()
			proxy = s.accounts[id]
			s.mu.Unlock()
		}
		if proxy == nil {
			http.Error(w, "the role is in an account that no test has made", http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}
}

// RoleARN returns the ARN of a role in the account. Any account may assume it, and it need not exist.
func (a *Account) RoleARN(name string) string { return "arn:aws:iam::" + a.ID + ":role/" + name }

// Close stops the account's proxy.
func (a *Account) Close() { a.server.Close() }
