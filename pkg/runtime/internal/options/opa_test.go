package options

import (
	"strings"
	"testing"
)

func TestOPAFlags(t *testing.T) {
	for arg, fault := range map[string]string{
		"--opa-url=http://127.0.0.1:8181/v1/data/a/b?strict-builtin-errors=true": "",
		"--opa-url=http://127.0.0.1:8181/":                                       "not the URL of a decision",
		"--opa-url=127.0.0.1:8181/v1/data/a":                                     "not the URL of a decision",
		"--opa-url=https://me:hunter2@127.0.0.1/v1/data/a":                       "may not hold a user",
		"--opa-timeout=0": "--opa-timeout",
	} {
		_, err := Parse([]string{"--aws-region=us-west-2", arg}, nil)
		if (err == nil) != (fault == "") || err != nil && (!strings.Contains(err.Error(), fault) || strings.Contains(err.Error(), "hunter2")) {
			t.Errorf("%s: %v", arg, err)
		}
	}
}
