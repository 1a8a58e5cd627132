package reconciler

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func TestStateRoundTrip(t *testing.T) {
	status := tree.MustParse(`{"ackResourceMetadata":{"arn":"a","ownerAccountID":"1","region":"r"},"id":"x","observed":{"size":1},"observedGeneration":3,
		"ownership":{"version":1,"bound":true,"identity":{"status.id":"x"},"incarnation":"i","usable":true,"createdAt":"2020-01-01T00:00:00Z",
		"intent":{"token":"t","time":"2020-01-02T00:00:00Z"},"fields":["spec.a"],"tagKeys":["k"],"applied":{"spec.a":"d"}}}`)
	state, err := decodeState(status, "", true)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := encodeState(state, nil, 3); err != nil || !got.Equal(status) {
		t.Errorf("got %s, %v", got.JSON(), err)
	}
	restored, err := decodeState(tree.Value{}, encodeRecord(state.Record), true)
	if err != nil || restored.MayExist() || fmt.Sprint(restored.Record) != "{[spec.a] [k] map[]}" {
		t.Errorf("from the annotation alone: %+v, %v", restored, err)
	}
}

func TestDecodeState(t *testing.T) {
	const byACK = `{"ackResourceMetadata":{"arn":"a","ownerAccountID":"1"},"conditions":[{"type":"ACK.ResourceSynced","status":"True"}]}`
	for _, c := range []struct {
		name, status, annotation, fields, fault string
		finalized, bound                        bool
	}{
		{name: "new", status: `null`},
		{name: "a finalizer proves nothing", status: `null`, finalized: true},
		{name: "the annotation proves nothing", status: `null`, annotation: `{"version":1,"bound":true}`, finalized: true},
		{name: "ACK's, by ARN", status: byACK, finalized: true, bound: true},
		{name: "ACK's, by id", status: `{"ackResourceMetadata":{"ownerAccountID":"1"},"id":"x"}`, finalized: true, bound: true},
		{name: "ACK found it and did not take it", status: byACK},
		{name: "ACK never created it", status: `{"ackResourceMetadata":{"ownerAccountID":"1"}}`, finalized: true},
		{name: "ours and unbound", status: `{"ackResourceMetadata":{"arn":"a"},"ownership":{"version":1}}`, finalized: true},
		{name: "both records count", status: `{"ownership":{"version":1,"fields":["b","c"]}}`, annotation: `{"fields":["a","b"]}`, fields: "a b c"},
		{name: "mangled annotation", status: `{"ownership":{"version":1,"fields":["b"]}}`, annotation: `{"fields":["a",1]}`, fields: "b"},
		{name: "newer status", status: `{"ownership":{"version":2}}`, fault: "newer controller"},
		{name: "newer annotation", status: `null`, annotation: `{"version":2}`, fault: "newer controller"},
		{name: "unreadable", status: `{"conditions":1}`, fault: "status cannot be read"},
	} {
		state, err := decodeState(tree.MustParse(c.status), c.annotation, c.finalized)
		if !isFault(err, c.fault) {
			t.Errorf("%s: got the error %v", c.name, err)
		} else if err == nil && (state.Ownership.Bound != c.bound || (state.Metadata.OwnerAccountID != "") != c.bound ||
			fmt.Sprint(state.Record.Fields) != "["+c.fields+"]") {
			t.Errorf("%s: got %+v", c.name, state)
		}
	}
}

// isFault reports whether err mentions text; with no text, whether there is no error.
func isFault(err error, text string) bool {
	if err == nil || text == "" {
		return err == nil && text == ""
	}
	return strings.Contains(err.Error(), text)
}
