package profile

import (
	"strings"
	"testing"
)

func TestABadConfigNamesItsFault(t *testing.T) {
	const start = "profiles: {a: {imageID: i, instanceType: t, "
	for text, want := range map[string]string{
		"":                                  "missing or empty",
		"profiles: {}\n---\nprofiles: {}":   "more than one",
		"{profiles: {}, defaultProfile: a}": "not among",
		start + "}}":                        "namespaces is required",
		start + "namespace: [a]}}":          "namespace not found",
		start + "namespaces: ['[']}}":       "syntax error",
		start + "namespaces: [], userData: IyE=}}":               "not base64",
		start + "namespaces: [], overrides: {userData: ['*']}}}": `overrides has "userData"`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
