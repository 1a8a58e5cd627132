package diff

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestSatisfied(t *testing.T) {
	type policy = parts.Field
	for _, c := range []struct {
		name              string
		policy            policy
		desired, observed string
		want              bool
	}{
		{"omitted", policy{}, `null`, `1`, true},
		{"zero that AWS leaves out", policy{}, `false`, `null`, true},
		{"zero against another default", policy{Default: "true"}, `false`, `null`, false},
		{"default that AWS leaves out", policy{Default: "30"}, `30`, `null`, true},
		{"missing", policy{}, `1`, `null`, false},
		{"AWS adds to an object", policy{}, `{"a":1}`, `{"a":1,"b":2}`, true},
		{"AWS adds to a map", policy{Map: true}, `{"a":1}`, `{"a":1,"b":2}`, false},
		{"set", policy{}, `["a","b","a"]`, `["b","a"]`, true},
		{"set with an extra item", policy{}, `["a"]`, `["b","a"]`, false},
		{"empty list", policy{}, `[]`, `["a"]`, false},
		{"ordered", policy{Ordered: true}, `["a","b"]`, `["b","a"]`, false},
		{"a vague item yields to a precise one", policy{}, `[{"a":1},{"a":1,"b":2}]`, `[{"a":1,"b":2},{"a":1,"b":3}]`, true},
		{"two items share no match", policy{}, `[{"a":1},{"a":1,"b":2}]`, `[{"a":1,"b":2},{"a":2}]`, false},
		{"case counts", policy{}, `"tcp"`, `"TCP"`, false},
		{"case of list items", policy{Compare: parts.CompareIgnoreCase}, `["tcp"]`, `["TCP"]`, true},
		{"case of map values", policy{Map: true, Compare: parts.CompareIgnoreCase}, `{"a":"x"}`, `{"a":"X"}`, true},
		{"host bits", policy{Compare: parts.CompareCIDR}, `"10.0.0.7/24"`, `"10.0.0.0/24"`, true},
		{"IPv6 spelling", policy{Compare: parts.CompareCIDR}, `"2001:DB8:0::/32"`, `"2001:db8::/32"`, true},
		{"prefix length", policy{Compare: parts.CompareCIDR}, `"10.0.0.0/16"`, `"10.0.0.0/24"`, false},
		{"a trailing dot", policy{Compare: parts.CompareDNSName}, `"Example.com"`, `"example.com."`, true},
		{"another domain", policy{Compare: parts.CompareDNSName}, `"example.com"`, `"example.com.au."`, false},
		{"an id after its type", policy{Compare: parts.CompareID}, `"/zone/Z1"`, `"Z1"`, true},
		{"a name and its ARN", policy{Compare: parts.CompareNameOrARN}, `"b"`, `"arn:aws:s:::bus/b"`, true},
		{"an ARN and its name", policy{Compare: parts.CompareNameOrARN}, `"arn:aws:s:::alias/k"`, `"alias/k"`, true},
		{"the end of a name", policy{Compare: parts.CompareNameOrARN}, `"b"`, `"arn:aws:s:::bus/ab"`, false},
		{"a longer name", policy{Compare: parts.CompareNameOrARN}, `"k"`, `"alias/k"`, false},
		{"another id", policy{Compare: parts.CompareID}, `"/zone/Z1"`, `"Z2"`, false},
		{"no CIDR", policy{Compare: parts.CompareCIDR}, `"x"`, `"y"`, false},
		{"repeats in another case", policy{Compare: parts.CompareIgnoreCase}, `["tcp","Tcp"]`, `["TCP"]`, true},
		{"JSON", policy{Compare: parts.CompareJSON}, `"{ \"b\": 5.0, \"a\": true, \"c\": null }"`,
			`"{\"a\":true,\"b\":5}"`, true},
		{"a boolean is not its text", policy{Compare: parts.CompareJSON}, `"[true]"`, `"[\"true\"]"`, false},
		{"a number is not its text", policy{Compare: parts.CompareJSON}, `"{\"a\":[5]}"`, `"{\"a\":[\"5\"]}"`, false},
		{"a null in a list counts", policy{Compare: parts.CompareJSON}, `"{\"a\":[1,null]}"`, `"{\"a\":[1]}"`, false},
		{"loose JSON", policy{Compare: parts.CompareLooseJSON}, `"{ \"b\": \"5\", \"a\": true }"`,
			`"{\"a\":true,\"b\":5}"`, true},
		{"JSON lists keep order", policy{Compare: parts.CompareJSON}, `"[1,2]"`, `"[2,1]"`, false},
		{"no JSON", policy{Compare: parts.CompareJSON}, `"{"`, `"["`, false},
		{"hook", policy{Equal: func(want, have string) bool { return strings.HasPrefix(have, want) }}, `"8.0"`, `"8.0.3"`, true},
	} {
		c.policy.Path = "spec.f"
		if got := NewPolicies([]policy{c.policy}).Satisfied("spec.f", tree.MustParse(c.desired), tree.MustParse(c.observed)); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestPolicyByMeaning(t *testing.T) {
	document := func(statements string) string { return `{"Version":"2012-10-17","Statement":` + statements + `}` }
	for _, c := range []struct {
		name, a, b string
		same       bool
	}{
		{"one or a list", `{"Action":"s3:Get*"}`, `[{"Action":["s3:Get*"]}]`, true},
		{"order of statements", `[{"Sid":"a"},{"Sid":"b"}]`, `[{"Sid":"b"},{"Sid":"a"}]`, true},
		{"order and case of actions", `{"NotAction":["a:B","a:c"]}`, `{"NotAction":["a:C","a:b","a:b"]}`, true},
		{"order of services", `{"Principal":{"Service":["a","b"]}}`, `{"Principal":{"Service":["b","a"]}}`, true},
		{"account and root", `{"Principal":{"AWS":"111122223333"}}`, `{"Principal":{"AWS":["arn:aws-cn:iam::111122223333:root"]}}`, true},
		{"everyone", `{"Principal":"*"}`, `{"Principal":{"AWS":"*"}}`, true},
		{"everyone of any type", `{"Principal":{"*":"*"}}`, `{"Principal":"*"}`, true},
		{"an account by STS's ARN", `{"Principal":{"AWS":"arn:aws:sts::111122223333:root"}}`,
			`{"Principal":{"AWS":"arn:aws:iam::111122223333:root"}}`, true},
		{"a session is not its role", `{"Principal":{"AWS":"arn:aws:sts::111122223333:assumed-role/a/b"}}`,
			`{"Principal":{"AWS":"arn:aws:iam::111122223333:role/a"}}`, false},
		{"no principal", `{"Sid":"a","Principal":{"AWS":[]}}`, `{"Sid":"a"}`, true},
		{"case of the effect", `{"Effect":"allow"}`, `{"Effect":"Allow"}`, true},
		{"no accounts", `{"Principal":{"AWS":[],"Service":"a"}}`, `{"Principal":{"Service":"a"}}`, true},
		{"nobody and everyone", `{"Principal":{"AWS":[]}}`, `{"Principal":"*"}`, false},
		{"empty parts", `{"Sid":"","Condition":{},"Effect":"Allow"}`, `{"Effect":"Allow"}`, true},
		{"condition values", `{"Condition":{"Bool":{"a.b":false}}}`, `{"Condition":{"Bool":{"a.b":["false"]}}}`, true},
		{"case of condition keys", `{"Condition":{"Bool":{"AWS:SourceArn":"a"}}}`,
			`{"Condition":{"Bool":{"aws:sourceARN":"a"}}}`, true},
		{"case of a tag's key", `{"Condition":{"Bool":{"a:Tag/K":"a"}}}`, `{"Condition":{"Bool":{"a:Tag/k":"a"}}}`, false},
		{"a key in two cases", `{"Condition":{"Bool":{"a:K":"a","a:k":"b"}}}`, `{"Condition":{"Bool":{"a:k":"b"}}}`, false},
		{"an origin identity", `{"Principal":{"AWS":"arn:aws:iam::cloudfront:user/A B"}}`,
			`{"Principal":{"AWS":"arn:aws:iam::cloudfront:user/A_B"}}`, true},
		{"a deleted role", `{"Principal":{"AWS":"arn:aws:iam::111122223333:role/a"}}`,
			`{"Principal":{"AWS":"AROAEXAMPLE"}}`, false},
		{"another condition", `{"Condition":{"Bool":{"k":false}}}`, `{"Condition":{"Bool":{"k":true}}}`, false},
		{"effect", `{"Effect":"Allow"}`, `{"Effect":"Deny"}`, false},
		{"case of resources", `{"Resource":"a"}`, `{"Resource":"A"}`, false},
		{"negation", `{"Action":"a"}`, `{"NotAction":"a"}`, false},
		{"a role is not its account", `{"Principal":{"AWS":"111122223333"}}`, `{"Principal":{"AWS":"arn:aws:iam::111122223333:role/root"}}`, false},
		{"an extra statement", `{"Sid":"a"}`, `[{"Sid":"a"},{"Sid":"b"}]`, false},
		{"no JSON", `{`, `[`, false},
	} {
		if a, b := document(c.a), document(c.b); samePolicy(a, b) != c.same || samePolicy(b, a) != c.same {
			t.Errorf("%s: want %v", c.name, c.same)
		}
	}
	for _, text := range []string{document(`{"Resource":"a+b 100%"}`), "\n " + document(`{"Resource":"a"}`)} {
		if !samePolicy(text, url.PathEscape(text)) {
			t.Errorf("%q differs from its percent-encoded form", text)
		}
	}
	if samePolicy(`{"Statement":[]}`, document(`[]`)) || !samePolicy(`{"Statement":[]}`, `{"Version":"2008-10-17","Statement":[]}`) {
		t.Error("no version must mean 2008-10-17")
	}
}

func TestLeaves(t *testing.T) {
	policies := NewPolicies([]parts.Field{{Path: "spec.map", Map: true}, {Path: "spec.atom", Atomic: true}})
	got := policies.Leaves("spec", tree.MustParse(`{"atom":{"a":1},"empty":{},"list":[{"a":1}],"map":{"a":1},"object":{"a":1,"b":null}}`))
	if want := []tree.Path{"spec.atom", "spec.empty", "spec.list", "spec.map", "spec.object.a"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeyComparison(t *testing.T) {
	policies := NewPolicies([]parts.Field{{Path: "spec.key", Compare: parts.CompareKey}})
	const arn = "arn:aws:kms:us-west-2:111122223333:key/1234"
	for desired, want := range map[string]bool{
		arn: true, "1234": true, "alias/app": true, "arn:aws:kms:us-west-2:111122223333:alias/app": true, "234": false, arn + "5": false,
	} {
		if got := policies.Satisfied("spec.key", tree.String(desired), tree.String(arn)); got != want {
			t.Errorf("%s: got %v", desired, got)
		}
	}
	aliasARN := tree.String("arn:aws:kms:us-west-2:111122223333:alias/app")
	for alias, want := range map[string]bool{"alias/app": true, "alias/other": false} {
		if got := policies.Satisfied("spec.key", tree.String(alias), aliasARN); got != want {
			t.Errorf("%s against an alias's ARN: got %v", alias, got)
		}
	}
	if policies.Satisfied("spec.key", tree.String("alias/app"), tree.Value{}) {
		t.Error("an alias matched no key at all")
	}
}
