package functions

import "testing"

func TestOnlyWhatAddPermissionWritesIsPlain(t *testing.T) {
	const allow = `"Sid":"a","Effect":"Allow","Resource":"arn","Action":"lambda:InvokeFunction",`
	for statement, want := range map[string]bool{
		allow + `"Principal":"*"`: true,
		allow + `"Principal":{"Service":"s3.amazonaws.com"},"Condition":{"ArnLike":{"AWS:SourceArn":"x"}}`: true,
		allow + `"Principal":{"AWS":["1","2"]}`:                                         false,
		allow + `"Principal":{"AWS":"1","Service":"s3.amazonaws.com"}`:                  false,
		allow + `"NotPrincipal":{"AWS":"1"}`:                                            false,
		allow + `"Principal":"*","Condition":{"IpAddress":{"aws:SourceIp":"1.2.3.4"}}`:  false,
		allow + `"Principal":"*","Condition":{"StringEquals":{"aws:SourceVpc":"v"}}`:    false,
		`"Sid":"a","Effect":"Allow","Principal":"*","Action":["lambda:InvokeFunction"]`: false,
		`"Sid":"a","Effect":"Deny","Principal":"*","Action":"lambda:InvokeFunction"`:    false,
		`"Effect":"Allow","Principal":"*","Action":"lambda:InvokeFunction"`:             false,
	} {
		if got := IsPlain(`{"Version":"2012-10-17","Id":"default","Statement":[{` + statement + `}]}`); got != want {
			t.Errorf("%s: got %v", statement, got)
		}
	}
}
