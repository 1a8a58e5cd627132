package policydoc

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for text, fault := range map[string]string{
		`{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}`: "",
		`{"Statement": {"Effect": "Deny", "NotAction": ["a:B"], "Condition": {}, "Later": 1}}`:          "",
		`{}`:                     "",
		`{"Statement": [`:        "not JSON",
		`{"Statement": []} {}`:   "not JSON",
		`[]`:                     "not a JSON object",
		`{"Version": "2024"}`:    "Version",
		`{"Statement": "Allow"}`: "list of them",
		`{"Statement": [1]}`:     "statement 1 is not an object",
		`{"Statement": [{"Effect": "Allow"}, {"Effect": "Permit"}]}`:         "statement 2 needs an Effect",
		`{"Statement": {"Effect": "Deny", "Action": "*", "NotAction": "*"}}`: "both Action and NotAction",
		`{"Statement": {"Effect": "Deny", "Condition": []}}`:                 "Condition",
	} {
		if err := Check(text); (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: got %v, want %q", text, err, fault)
		}
	}
}
