// Package awsproxy stands between a controller and moto. It records calls, injects faults, and
// supplies what AWS documents and moto lacks.
//
// A call passes through the rules that a test added, then the stand-ins, then the list of refused
// operations, and reaches moto. One Proxy is one AWS account.
package awsproxy

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
)

// ObserverAccessKey marks a test's own calls. They meet the stand-ins, but no rule, and are not recorded.
const ObserverAccessKey = "observer"

// Handler answers a call. A nil reply drops the connection.
type Handler func(*Call) *Reply

// Effect answers a call itself, or passes it to next, and may change the call or the reply.
type Effect func(call *Call, next Handler) *Reply

func (e Effect) around(next Handler) Handler {
	return func(call *Call) *Reply { return e(call, next) }
}

// Proxy is an http.Handler that serves every AWS service for one account.
type Proxy struct {
	motoURL  string
	account  string
	client   *http.Client
	standIns standIns

	mu    sync.Mutex
	calls []Record
	rules []*ActiveRule
}

// Record is a call, and the reply that its caller got.
type Record struct {
	Call
	// Reply is nil while the call is under way, and if the connection was dropped.
	Reply *Reply
}

// New returns a proxy for the twelve-digit account in the moto server at motoURL.
func New(motoURL, account string) *Proxy {
	return &Proxy{
		motoURL: motoURL,
		account: account,
		// moto's server closes each connection, and rules read replies as text.
		client: &http.Client{
			Transport:     &http.Transport{DisableKeepAlives: true, DisableCompression: true},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

// Calls returns the recorded calls that match, in order of arrival.
func (p *Proxy) Calls(match Match) []Record {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.calls), func(r Record) bool { return !match.matches(&r.Call) })
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	call, err := readCall(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	call.Account = p.account

	reply := p.answer(call)
	if reply == nil {
		panic(http.ErrAbortHandler)
	}
	for name, values := range reply.Header {
		w.Header()[name] = values
	}
	w.Header().Del("Connection")
	if r.Method != http.MethodHead {
		w.Header().Set("Content-Length", strconv.Itoa(len(reply.Body)))
	}
	w.WriteHeader(reply.Status)
	_, _ = w.Write(reply.Body) // The caller may have been killed on purpose.
}

func (p *Proxy) answer(call *Call) *Reply {
	handler := Chain(p.standIns.serve, refuseDestructive).around(p.forward)
	if call.AccessKey == ObserverAccessKey {
		return handler(call)
	}

	p.mu.Lock()
	index := len(p.calls)
	p.calls = append(p.calls, Record{Call: *call})
	effects := p.effectsFor(call)
	p.mu.Unlock()

	reply := Chain(effects...)(call, handler)

	p.mu.Lock()
	defer p.mu.Unlock()
	p.calls[index].Reply = reply
	return reply
}

// forward sends a call to moto. Like AWS, it carries on when the caller has gone.
func (p *Proxy) forward(call *Call) *Reply {
	reply, err := p.roundTrip(call)
	if err != nil {
		return call.Fail(Error{Status: http.StatusBadGateway, Code: "MotoUnreachable", Message: err.Error()})
	}
	return reply
}

func (p *Proxy) roundTrip(call *Call) (*Reply, error) {
	request, err := http.NewRequest(call.Method, p.motoURL+call.URL.RequestURI(), bytes.NewReader(call.Body))
	if err != nil {
		return nil, err
	}
	request.Host = call.host
	request.Header = call.Header.Clone()
	request.Header.Del("Accept-Encoding")
	request.Header.Del("Expect")
	request.Header.Set("X-Moto-Account-Id", p.account)

	response, err := p.client.Do(request)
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
	return &Reply{Status: response.StatusCode, Header: response.Header, Body: body}, nil
}

func newRequestID() string { return "req-" + rand.Text() }
