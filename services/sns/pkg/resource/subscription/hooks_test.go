package subscription

import "testing"

func TestMasked(t *testing.T) {
	for endpoint, want := range map[string]string{
		"https://app:pass@example.test/in":  "https://app:****@example.test/in",
		"https://app:****@example.test/in":  "https://app:****@example.test/in",
		"https://example.test:8443/to/a@b":  "https://example.test:8443/to/a@b",
		"ops@example.test":                  "ops@example.test",
		"arn:aws:sqs:eu-west-1:1111:orders": "arn:aws:sqs:eu-west-1:1111:orders",
	} {
		if got := masked(&endpoint); got != want {
			t.Errorf("%s: got %s", endpoint, got)
		}
	}
}
