// Package kubeproxy stands between a controller and the API server, to record and fault its writes.
package kubeproxy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Write is one request that is not a GET.
type Write struct {
	Method, Path string
	// Resource is the plural, with its subresource if any: "queues" or "queues/status".
	Resource string
	Body     []byte
	Time     time.Time
}

func (w Write) String() string { return fmt.Sprintf("%s %s %.300q", w.Method, w.Path, w.Body) }

// Proxy is an http.Handler that forwards to an API server.
type Proxy struct {
	upstream *httputil.ReverseProxy
	down     atomic.Bool
	// denied holds the paths that are answered with status 403.
	denied sync.Map
	// used holds each Right that a request has needed.
	used sync.Map

	mu        sync.Mutex
	writes    []Write
	forbidden []string
	rules     []*ActiveRule
}

// New returns a proxy to the API server. The transport holds the credentials.
func New(apiServer *url.URL, transport http.RoundTripper) *Proxy {
	p := &Proxy{}
	p.upstream = &httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { r.SetURL(apiServer) },
		Transport:      transport,
		FlushInterval:  -1,
		ModifyResponse: p.noteForbidden,
		ErrorLog:       log.New(io.Discard, "", 0), // Every watch of a killed controller ends in an error.
	}
	return p
}

// SetDown makes the API server unreachable for new requests, or reachable again.
func (p *Proxy) SetDown(down bool) { p.down.Store(down) }

// Deny refuses requests for a path as RBAC would, until allow is called. It stands for a chart with fewer rights
// than the one that all tests share.
func (p *Proxy) Deny(path string) (allow func()) {
	p.denied.Store(path, true)
	return func() { p.denied.Delete(path) }
}

// Writes returns the writes that match, in order of arrival.
func (p *Proxy) Writes(match Match) []Write {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.writes), func(w Write) bool { return !match.matches(w) })
}

// Forbidden lists the reads and writes that the API server refused with status 403.
func (p *Proxy) Forbidden() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(p.forbidden)))
}

func (p *Proxy) noteForbidden(response *http.Response) error {
	if response.StatusCode == http.StatusForbidden {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.forbidden = append(p.forbidden, response.Request.Method+" "+response.Request.URL.Path)
	}
	return nil
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.down.Load() {
		panic(http.ErrAbortHandler)
	}
	if _, denied := p.denied.Load(r.URL.Path); denied {
		writeStatus(w, apierrors.NewForbidden(schema.GroupResource{Resource: resourceOf(r.URL.Path)}, "", errDenied).Status())
		return
	}
	p.noteRight(r)
	if r.Method == http.MethodGet {
		p.upstream.ServeHTTP(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	rule := p.record(Write{Method: r.Method, Path: r.URL.Path, Resource: resourceOf(r.URL.Path), Body: body, Time: time.Now()})

	if rule.Before != nil {
		rule.Before()
	}
	switch {
	case rule.Drop:
		panic(http.ErrAbortHandler)
	case rule.Conflict:
		writeConflict(w)
	default:
		p.forwardWrite(w, r, rule.After)
	}
}

// forwardWrite completes the write even if its sender is killed meanwhile.
func (p *Proxy) forwardWrite(w http.ResponseWriter, r *http.Request, after func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	defer cancel()
	upstream := *p.upstream
	upstream.ModifyResponse = func(response *http.Response) error {
		if after != nil {
			after()
		}
		return p.noteForbidden(response)
	}
	upstream.ServeHTTP(w, r.WithContext(ctx))
}

var errDenied = errors.New("the test denies it")

func writeConflict(w http.ResponseWriter) {
	writeStatus(w, metav1.Status{
		Status:  metav1.StatusFailure,
		Reason:  metav1.StatusReasonConflict,
		Code:    http.StatusConflict,
		Message: "the object has been modified; please apply your changes to the latest version and try again",
	})
}

func writeStatus(w http.ResponseWriter, status metav1.Status) {
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(int(status.Code))
	_ = json.NewEncoder(w).Encode(status) // The sender may have been killed on purpose.
}

// resourcePath reads /api/v1/REST and /apis/GROUP/VERSION/REST, where REST is
// [namespaces/NAMESPACE/]RESOURCE[/NAME[/SUBRESOURCE]]. It returns the parts from RESOURCE on.
func resourcePath(path string) []string {
	parts := strings.Split(strings.Trim(path, "/"), "/")
	prefix := 3
	if parts[0] == "api" {
		prefix = 2
	}
	parts = parts[min(prefix, len(parts)):]
	if len(parts) > 2 && parts[0] == "namespaces" {
		parts = parts[2:]
	}
	return parts
}

func resourceOf(path string) string {
	switch parts := resourcePath(path); len(parts) {
	case 0:
		return ""
	case 1, 2:
		return parts[0]
	default:
		return parts[0] + "/" + parts[2]
	}
}
