package dnsname

import (
	"testing"
)

func TestCanonical(t *testing.T) {
	for name, want := range map[string]string{
		"": "", "WWW.Example.com.": "www.example.com", `\052.apps`: "*.apps", `a+b`: `a\053b`, `a\053b.`: `a\053b`,
		`a\056b.c`: `a\056b.c`, `\101`: "a", `a\b`: `a\134b`, "é": `\303\251`,
	} {
		if got := Canonical(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
