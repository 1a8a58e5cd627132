// Package agentclient is the provider's side of the agent's protocol.
package agentclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

const (
	// Timeout bounds each call that is no stream.
	Timeout = 5 * time.Second
	// A pod may control its machine, so nothing that an agent sends is read without a bound.
	longestReply = 1 << 20
)

// Client talks to one pod's agent.
type Client struct {
	address   string
	transport *http.Transport

	mu          sync.Mutex
	fingerprint string
}

// RefusedError is an agent's own answer.
type RefusedError struct{ Message string }

func (e RefusedError) Error() string { return e.Message }

// New dials nothing yet. With no fingerprint, the client keeps to the first agent that the pod's token vouches for.
func New(address string, keys protocol.Keys, fingerprint string) (*Client, error) {
	c := &Client{address: address, fingerprint: fingerprint}
	tlsConfig, err := protocol.ProviderTLS(keys, c.accept)
	c.transport = &http.Transport{
		DialContext: (&net.Dialer{Timeout: Timeout}).DialContext, TLSHandshakeTimeout: Timeout,
		TLSClientConfig: tlsConfig, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute,
		HTTP2: &http.HTTP2Config{SendPingTimeout: 2 * Timeout, PingTimeout: 2 * Timeout},
	}
	return c, err
}

func (c *Client) accept(fingerprint string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fingerprint != "" && c.fingerprint != fingerprint {
		return errors.New("the agent's key is not the one that it first had")
	}
	c.fingerprint = fingerprint
	return nil
}

// Fingerprint names the agent's key, once it has answered.
func (c *Client) Fingerprint() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.fingerprint
}

// Close frees the connection.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

func (c *Client) open(
	ctx context.Context, method, path string, query url.Values, body io.Reader,
) (io.ReadCloser, error) {
	target := url.URL{Scheme: "https", Host: c.address, Path: path, RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), body)
	if err != nil {
		return nil, err
	}
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("the agent at %s does not answer: %w", c.address, err)
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(response.Body, 1024)) // A part is better than nothing.
		return nil, RefusedError{string(bytes.TrimSpace(text))}
	}
	return response.Body, nil
}

func (c *Client) send(ctx context.Context, method, path string, query url.Values, body io.Reader) error {
	reply, err := c.open(ctx, method, path, query, body)
	if err != nil {
		return err
	}
	return reply.Close()
}

// Start gives the agent its pod. It may be repeated.
func (c *Client) Start(ctx context.Context, pod protocol.Pod) error {
	ctx, cancel := context.WithTimeout(ctx, 3*Timeout)
	defer cancel()
	body, err := json.Marshal(pod)
	if err != nil {
		return err
	}
	return c.send(ctx, http.MethodPut, protocol.PathPod, nil, bytes.NewReader(body))
}

// Stop asks the agent to stop the pod, and does not wait for that.
func (c *Client) Stop(ctx context.Context, grace time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	return c.send(ctx, http.MethodPost, protocol.PathStop, url.Values{"grace": {grace.String()}}, nil)
}

// Status waits a little for a version other than after. Zero is no version.
func (c *Client) Status(ctx context.Context, after int) (status protocol.Status, err error) {
	ctx, cancel := context.WithTimeout(ctx, protocol.StatusHold+Timeout)
	defer cancel()
	reply, err := c.open(ctx, http.MethodGet, protocol.PathStatus, url.Values{"after": {fmt.Sprint(after)}}, nil)
	if err != nil {
		return status, err
	}
	defer reply.Close()
	err = json.NewDecoder(io.LimitReader(reply, longestReply)).Decode(&status)
	return status, err
}

// LogRequest chooses records. Lines is all if it is negative, and Bytes if it is zero.
type LogRequest struct {
	Container        string
	Previous, Follow bool
	Lines, Bytes     int
}

// Logs returns records, as package logs reads them.
func (c *Client) Logs(ctx context.Context, r LogRequest) (io.ReadCloser, error) {
	return c.open(ctx, http.MethodGet, protocol.PathLogs, url.Values{
		"container": {r.Container}, "previous": {fmt.Sprint(r.Previous)}, "follow": {fmt.Sprint(r.Follow)},
		"lines": {fmt.Sprint(r.Lines)}, "bytes": {fmt.Sprint(r.Bytes)},
	}, nil)
}
