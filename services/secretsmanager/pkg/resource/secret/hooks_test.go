package secret

import "testing"

func TestSameKey(t *testing.T) {
	const ours, theirs = "arn:aws:kms:us-west-2:111122223333:", "arn:aws:kms:us-west-2:444455556666:"
	for _, c := range []struct {
		desired, observed string
		same              bool
	}{
		{"1234abcd", ours + "key/1234abcd", true},
		{"alias/app", ours + "alias/app", true},
		{"alias/aws/secretsmanager", "", true},
		{"", ours + "alias/aws/secretsmanager", true},
		{"alias/app", "", false},
		{"alias/app", ours + "key/1234abcd", false},
		{theirs + "alias/app", ours + "alias/app", false},
	} {
		if got := sameKey(c.desired, c.observed); got != c.same {
			t.Errorf("sameKey(%q, %q) = %t", c.desired, c.observed, got)
		}
	}
}
