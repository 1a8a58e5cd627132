package parts_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestMaskPasswords(t *testing.T) {
	for text, want := range map[string]string{
		"https://app:p@ss@example.test/in":   "https://app:****@example.test/in",
		"https://app:****@example.test/in":   "https://app:****@example.test/in",
		"https://example.test:8443/to/a@b":   "https://example.test:8443/to/a@b",
		"https://example.test:8443 or a@b":   "https://example.test:8443 or a@b",
		"ops@example.test":                   "ops@example.test",
		"arn:aws:sqs:eu-west-1:1111:orders":  "arn:aws:sqs:eu-west-1:1111:orders",
		`"http://a:b@c" is not http://d:e@f`: `"http://a:****@c" is not http://d:****@f`,
	} {
		if got := parts.MaskPasswords(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
