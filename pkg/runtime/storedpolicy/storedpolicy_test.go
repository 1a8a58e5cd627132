package storedpolicy_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/storedpolicy"
)

func TestAsWritten(t *testing.T) {
	const (
		bare   = `{"Statement":[{"Effect":"Deny"}]}`
		filled = `{"Id":"1","Statement":[{"Effect":"Deny","Resource":"whole","Sid":"a"}]}`
		narrow = `{"Statement":[{"Effect":"Deny","Resource":"whole/part"}]}`
	)
	for name, test := range map[string]struct{ stored, written, want string }{
		"what was filled in goes":   {filled, bare, bare},
		"a lone statement":          {filled, `{"Statement":{"Effect":"Deny"}}`, bare},
		"what was written stays":    {filled, filled, filled},
		"a narrower resource stays": {narrow, bare, narrow},
		"other statements":          {filled, `{"Statement":[{},{}]}`, filled},
		"no policy is wanted":       {filled, "", filled},
		"no policy is stored":       {"", bare, ""},
	} {
		if got := *storedpolicy.AsWritten(&test.stored, &test.written, "whole"); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
