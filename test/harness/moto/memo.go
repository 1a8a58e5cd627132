package moto

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// changedOnlyByWrites lists the services whose reads can be remembered. Some of moto's others move on with each read.
var changedOnlyByWrites = []string{"ec2", "elasticloadbalancing", "ssm"}

// memo answers a repeated read as moto did, until the account's next write. Most calls of a test are such repeats, and
// moto is slow.
type memo struct {
	mu sync.Mutex
	// replies holds them by account, and then by region and request.
	replies map[string]*sync.Map
}

func (m *memo) serve(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	if call.IsWrite() {
		defer m.forget(call)
		return next(call)
	}
	if !slices.Contains(changedOnlyByWrites, call.Service) {
		return next(call)
	}
	// If a write ends meanwhile, the reply goes into a map that is no longer used.
	known, request := m.of(call.Account), call.Region+" "+call.Operation+" "+call.Text()
	if reply, ok := known.Load(request); ok {
		return clone(reply.(*awsproxy.Reply))
	}
	reply := next(call)
	if reply.Status == http.StatusOK {
		known.Store(request, clone(reply))
	}
	return reply
}

func (m *memo) of(account string) *sync.Map {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.replies == nil {
		m.replies = map[string]*sync.Map{}
	}
	if m.replies[account] == nil {
		m.replies[account] = &sync.Map{}
	}
	return m.replies[account]
}

func (m *memo) forget(write *awsproxy.Call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.replies, write.Account)
	if strings.Contains(write.Operation, "Peering") { // The peer's account sees it too.
		clear(m.replies)
	}
}

// clone keeps a rule that rewrites a reply from changing the one that is remembered.
func clone(reply *awsproxy.Reply) *awsproxy.Reply {
	return &awsproxy.Reply{Status: reply.Status, Header: reply.Header.Clone(), Body: slices.Clone(reply.Body)}
}
