package opa_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/opa"
)

func ask(t *testing.T, timeout time.Duration, handler http.HandlerFunc) (opa.Decision, error) {
	server := httptest.NewServer(handler)
	defer server.Close()
	return opa.Client{URL: server.URL + "/v1/data/ackord/decision", Timeout: timeout}.Decide(t.Context(), &opa.Input{})
}

func TestOnlyAPlainYesAllows(t *testing.T) {
	const undefined = "no decision"
	for _, c := range []struct {
		status      int
		body, fault string
		want        opa.Decision
	}{
		{200, `{"result":true}`, "", opa.Decision{Allow: true}},
		{200, `{"result":{"allow":true,"reasons":[]}}`, "", opa.Decision{Allow: true}},
		{200, `{"result":false}`, "", opa.Decision{}},
		{200, `{"result":{"allow":false,"reasons":["b","a"]}}`, "", opa.Decision{Reasons: []string{"a", "b"}}},
		{status: 200, body: `{}`, fault: undefined},
		{status: 200, body: `{"result":{}}`, fault: undefined},
		{status: 200, body: `{"result":[]}`, fault: undefined},
		{status: 200, body: `{"result":"true"}`, fault: undefined},
		{status: 200, body: `{"result":{"Allow":true}}`, fault: undefined},
		{status: 200, body: `{"result":{"allow":1}}`, fault: undefined},
		{status: 200, body: `true`, fault: "not a JSON object"},
		{status: 200, body: `{"result":true`, fault: "not a JSON object"},
		{status: 200, body: `{"result":true}` + strings.Repeat(" ", 1<<20), fault: "longer than"},
		{status: 500, body: `{"result":true}`, fault: "status 500"},
		{status: 302, fault: "status 302"},
	} {
		got, err := ask(t, time.Minute, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body) // The client hangs up on a long one.
		})
		if !reflect.DeepEqual(got, c.want) || (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) ||
			errors.Is(err, opa.ErrUndefined) != (c.fault == undefined) {
			t.Errorf("%d %.50s: got %+v, %v", c.status, c.body, got, err)
		}
	}
}

func TestAReplyThatNeverEndsTimesOut(t *testing.T) {
	got, err := ask(t, 50*time.Millisecond, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, `{"result":true}`)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	if got.Allow || err == nil {
		t.Errorf("got %+v, %v", got, err)
	}
}
