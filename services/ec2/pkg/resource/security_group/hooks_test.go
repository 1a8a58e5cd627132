package securitygroup

import (
	"context"
	"reflect"
	"testing"

	"sigs.k8s.io/yaml"

	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func specWith(t *testing.T, rules string) *api.SecurityGroupSpec {
	t.Helper()
	spec := &api.SecurityGroupSpec{}
	if err := yaml.UnmarshalStrict([]byte("{name: web, vpcID: vpc-1, ingressRules: ["+rules+"]}"), spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func wantRules(t *testing.T, got *api.SecurityGroupSpec, rules string) {
	t.Helper()
	if !reflect.DeepEqual(got, specWith(t, rules)) {
		text, _ := yaml.Marshal(got)
		t.Errorf("want %s, got\n%s", rules, text)
	}
}

func TestFlattenRules(t *testing.T) {
	for written, want := range map[string]string{
		``: ``,
		`{ipProtocol: TCP, fromPort: 1, toPort: 2, ipRanges: [{cidrIP: a}], prefixListIDs: [{prefixListID: b}]}`: `{ipProtocol: tcp, fromPort: 1, toPort: 2, ipRanges: [{cidrIP: a}]},
			{ipProtocol: tcp, fromPort: 1, toPort: 2, prefixListIDs: [{prefixListID: b}]}`,
		`{ipProtocol: "17", fromPort: 53, toPort: 53}`:         `{ipProtocol: udp, fromPort: 53, toPort: 53}`,
		`{ipProtocol: all, fromPort: -1, toPort: -1}`:          `{ipProtocol: "-1"}`,
		`{ipProtocol: "50", fromPort: 0, toPort: 0}`:           `{ipProtocol: "50"}`,
		`{ipProtocol: "58"}`:                                   `{ipProtocol: icmpv6, fromPort: -1, toPort: -1}`,
		`{userIDGroupPairs: [{groupID: ""}, {groupName: db}]}`: `{userIDGroupPairs: [{groupName: web}]}, {userIDGroupPairs: [{groupName: db}]}`,
	} {
		spec := specWith(t, written)
		for range 2 {
			flattenRules(spec)
			wantRules(t, spec, want)
		}
	}
}

func TestOnlyTheRuleThatSpecMeansIsRespelled(t *testing.T) {
	c := &call{
		Status:  &api.SecurityGroupStatus{ID: new("sg-1")},
		Desired: specWith(t, `{ipProtocol: tcp, userIDGroupPairs: [{groupName: web, description: new}]}`),
		Observed: specWith(t, `{ipProtocol: tcp, userIDGroupPairs: [{groupID: sg-1, userID: me, description: old}, {groupID: sg-2}]},
			{ipProtocol: udp, userIDGroupPairs: [{groupID: sg-1}]}`),
	}
	if err := observeRules(t.Context(), c, func(context.Context, *call) error { return nil }); err != nil {
		t.Fatal(err)
	}
	wantRules(t, c.Observed, `{ipProtocol: tcp, userIDGroupPairs: [{groupName: web, description: old}]},
		{ipProtocol: tcp, userIDGroupPairs: [{groupID: sg-2}]}, {ipProtocol: udp, userIDGroupPairs: [{groupID: sg-1}]}`)
}
