package diff

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestTextsThatMeanTheSame(t *testing.T) {
	const key = "arn:aws:kms:us-west-2:111122223333:key/k1"
	for compare, cases := range map[parts.Comparison]map[[2]string]bool{
		parts.CompareYAML: {
			{"b: 1\na: x\n", `{"a":"x","b":1}`}: true,
			{"", "{}"}:                          true,
			{"a: 1", `a: "1"`}:                  false,
			{"a: [", "b: ["}:                    false,
		},
		parts.CompareVersion: {
			{"6.x", "6.2.6"}: true, {"6.2", "6.2.6"}: true, {"6.2.5", "6.2.6"}: true,
			{"6.0", "6.2.6"}: false, {"7.x", "6.2.6"}: false, {"7.0", "6.2.6"}: false,
		},
		parts.CompareKey: {{key, "k1"}: true, {"k1", key}: true, {key, "k2"}: false, {key, ""}: false},
	} {
		policies := NewPolicies([]parts.Field{{Path: "spec.text", Compare: compare}})
		for pair, want := range cases {
			if got := policies.sameText("spec.text", pair[0], pair[1]); got != want {
				t.Errorf("%q: got %t", pair, got)
			}
		}
	}
}
