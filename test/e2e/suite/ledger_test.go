package suite

import (
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func ledgerOf(operation string, replies ...string) *ledger {
	l := newLedger()
	for _, body := range replies {
		l.enter("edit", &awsproxy.Call{Operation: operation}, &awsproxy.Reply{Body: []byte(body)})
	}
	return l
}

func TestALedgerTellsASecondThingFromARepeat(t *testing.T) {
	for _, c := range []struct {
		first, second string
		extras        int
	}{
		{`{"Arn":"a","State":"CREATING"}`, `{"Arn":"a","State":"ACTIVE"}`, 0},
		{`<vpcId>a</vpcId><requestId>1</requestId>`, `<vpcId>a</vpcId><requestId>2</requestId>`, 0},
		{`{"Arn":"a"}`, `{"Arn":"b"}`, 1},
		{`{"Version": 2}`, `{"Version": 3}`, 1},
		{`{"arn":"a","latestRevision":{"revision":2}}`, `{"arn":"a","latestRevision":{"revision":3}}`, 1},
		{`<vpcId>a</vpcId>`, `<vpcId>b</vpcId>`, 1},
	} {
		if got := ledgerOf("Put", c.first, c.second).madeBeyond(ledgerOf("Put", c.first)); len(got) != c.extras {
			t.Errorf("%s after %s gives %q, want %d", c.second, c.first, got, c.extras)
		}
	}
}

func TestALedgerShowsAWriteThatWasLeftOut(t *testing.T) {
	if got := ledgerOf("Update", "").skippedOf(ledgerOf("Publish", "")); len(got) != 1 || got[0] != "edit: Publish" {
		t.Errorf("got %q", got)
	}
}
