package servicelinkedrole

import "testing"

func TestPickRole(t *testing.T) {
	const (
		scaling = "AWSServiceRoleForAutoScaling"
		table   = "AWSServiceRoleForApplicationAutoScaling_DynamoDBTable"
	)
	for _, test := range []struct {
		name, service, suffix string
		roles                 []string
		want                  string
	}{
		{"none", "autoscaling", "", nil, ""},
		{"plain among suffixed", "autoscaling", "", []string{scaling + "_a", scaling}, scaling},
		{"only another's suffix", "autoscaling", "", []string{scaling + "_a"}, ""},
		{"suffixed among plain", "autoscaling", "a", []string{scaling, scaling + "_a"}, scaling + "_a"},
		{"the end of a longer suffix", "autoscaling", "b", []string{scaling + "_a_b"}, ""},
		{"suffix with an underscore", "autoscaling", "a_b", []string{scaling + "_b", scaling + "_a_b"}, scaling + "_a_b"},
		{"prefix with an underscore", "dynamodb.application-autoscaling", "", []string{table}, table},
		{"prefix with an underscore, and a suffix", "dynamodb.application-autoscaling", "a", []string{table}, ""},
	} {
		got, found := pickRole(test.roles, test.service+".amazonaws.com", test.suffix)
		if got != test.want || found != (test.want != "") {
			t.Errorf("%s: got %q, %t; want %q", test.name, got, found, test.want)
		}
	}
}
