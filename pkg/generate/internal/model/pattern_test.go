package model

import "testing"

func TestWhichPatternsAdmitOnlyARNs(t *testing.T) {
	for pattern, want := range map[string]bool{
		`^arn:aws:toys:[a-z|(]+:box/\(.+$`: true,
		`arn:(aws|aws-cn):toys:.*`:         true,
		`^arn:aws:toys:.+$|^box-\d+$`:      false,
		`^(arn:aws:toys:.+/)?[a-z]+$`:      false,
		``:                                 false,
	} {
		if got := admitsOnlyARNs(pattern); got != want {
			t.Errorf("%s: got %t", pattern, got)
		}
	}
}
