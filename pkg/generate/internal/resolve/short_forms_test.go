package resolve_test

import (
	"bytes"
	"maps"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// edited replaces the first of each old text with the new one that follows it.
func edited(t *testing.T, text string, pairs []string) string {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if !strings.Contains(text, pairs[0]) {
			t.Fatalf("the config has no %q", pairs[0])
		}
		text = strings.Replace(text, pairs[0], pairs[1], 1)
	}
	return text
}

const (
	groupStep  = "step: [spec.maxIdleConnectionsPercent, spec.password, spec.roleARNs, spec.vpcSecurityGroupIDs]"
	binPolicy  = "read: GetBinPolicy\n        write: PutBinPolicy\n        delete: DeleteBinPolicy"
	netARN     = "    arn: arn:${partition}:toys:${region}:${account}:net/${status.netID}\n"
	netGateway = "    members:\n      GatewayId:\n        reference: {kind: Net, from: status.netID}\n"
)

func TestShortFormsGenerateWhatLongOnesDo(t *testing.T) {
	service, good := toys.Model(t), toys.Config(t)
	generate := func(t *testing.T, edits []string) map[string][]byte {
		resolved, err := resolvetest.Resolve(service, edited(t, good, edits))
		if err != nil {
			t.Fatal(err)
		}
		files, err := render.Controller(resolved.Service, toys.Import)
		if err != nil {
			t.Fatal(err)
		}
		files["API.md"] = render.Reference(resolved.Service, resolved.Shortfalls())
		return files
	}
	usual := generate(t, nil)
	for name, c := range map[string]struct{ short, long []string }{
		"the service's fields":  {short: []string{"      spec.kmsKeyID: {compare: ignoreCase}\n", "", "kinds:", "fields: {spec.kmsKeyID: {compare: ignoreCase}}\nkinds:"}},
		"the service's pattern": {short: []string{"      spec.cidrBlock: {compare: cidr}\n", "", "kinds:", "fields: {spec.*Block: {compare: cidr}}\nkinds:"}},
		"a field added for the service": {short: []string{
			"      spec.notes: {from: PutBinNote.Text, as: map}\n", "", "kinds:", "fields: {spec.notes: {from: PutBinNote.Text, as: map}}\nkinds:",
		}},
		"a pattern":             {short: []string{"spec.kmsKeyID: {", "spec.kms*: {"}},
		"the service's members": {short: []string{netGateway, "members: {GatewayId: {reference: {kind: Net, from: status.netID}}}\n"}},
		"the service's arn": {
			short: []string{netARN, "", "kinds:", "arn: arn:${partition}:toys:${region}:${account}:<type>/<id>\nkinds:", "  Deployment:", "  Deployment:\n    arn: x", "  API:", "  API:\n    arn: x", "  Package:", "  Package:\n    arn: x"},
			long:  []string{"  Deployment:", "  Deployment:\n    arn: x", "  API:", "  API:\n    arn: x", "  Package:", "  Package:\n    arn: x"},
		},
		"defaultEmpty": {
			short: []string{"omit: [Dns]", "omit: [Dns]\n    defaultEmpty: [spec.dns, spec.routes, spec.cidrBlock]", ", default: true}", "}"},
			long:  []string{"default: true}", "default: false}", "AddRoutes.Routes}", "AddRoutes.Routes, default: []}", "{compare: cidr}", `{compare: cidr, default: ""}`},
		},
		"inferImmutable":      {short: []string{"    immutable: [spec.cidrBlock]\n", "", "kinds:", "inferImmutable: true\nkinds:"}},
		"an immutable field":  {short: []string{"    immutable: [spec.cidrBlock]\n", ""}},
		"a step's noun":       {short: []string{binPolicy, "noun: <noun>Policy"}},
		"a collection's noun": {short: []string{"operation: ListBinNotes\n          ", "", "operation: PutBinNote\n          ", "", "operation: DeleteBinNote\n          ", "", "collection: spec.notes", "collection: spec.notes\n        noun: BinNote"}},
		"the kind's noun":     {short: []string{"AttachBinGrant\n", "Attach<noun>Grant\n"}},
		"the usual write":     {short: []string{"operation: ModifyCacheSecurityGroup\n          ", ""}},
		"an implied field":    {short: []string{"from: PutBinPolicy.Policy, ", ""}},
		"rest": {short: []string{groupStep, "rest: true"},
			long: []string{groupStep, groupStep + "\n        separable: true"}},
		"a wrapped value": {short: []string{"\n          input: {Dns.Value: spec.dns}", ""}},
		"each": {
			short: []string{groupStep, groupStep + "\n        each: true"},
			long: []string{
				"- " + groupStep, "- &first\n        step: [spec.maxIdleConnectionsPercent]",
				"always: [spec.roleARNs]\n", "always: [spec.roleARNs]\n      - {<<: *first, step: [spec.password]}\n      - {<<: *first, step: [spec.roleARNs]}\n      - {<<: *first, step: [spec.vpcSecurityGroupIDs]}\n",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			want := usual
			if c.long != nil {
				want = generate(t, c.long)
			}
			if !maps.EqualFunc(generate(t, c.short), want, bytes.Equal) {
				t.Error("the generated files differ")
			}
		})
	}
}

func TestShortFormsAreStrict(t *testing.T) {
	service, good := toys.Model(t), toys.Config(t)
	for want, edits := range map[string][]string{
		"no kind takes spec.nothing from here":     {"kinds:", "fields: {spec.nothing: {compare: json}}\nkinds:"},
		"no kind takes spec.kmsKeyID from here":    {"kinds:", "fields: {spec.kmsKeyID: {compare: key}}\nkinds:"},
		"no kind takes spec.more from here":        {"kinds:", "fields: {spec.more: {type: string, doc: More.}}\nkinds:"},
		"generator.yaml:1: compare must be one of": {"kinds:", "fields: {spec.description: {compare: fuzzy}}\nkinds:"},
		"no shape of any kind takes GatewayId":     {"kinds:", "members: {GatewayId: {compare: cidr}}\nkinds:"},
		"cannot fill in <kind>":                    {"kinds:", "arn: <kind>\nkinds:", netARN, ""},
		"spec.none* covers no field of spec":       {"spec.kmsKeyID: {", "spec.none*: {"},
		"both cover spec.kmsKeyID":                 {"spec.kmsKeyID: {", "spec.*KeyID: {compare: key}\n      spec.kms*: {"},
		"a path with * cannot add a field":         {"spec.notes: {from", "spec.note*: {from"},
		"spec has no field spec.nothing":           {"omit: [Dns]", "omit: [Dns]\n    defaultEmpty: [spec.nothing]"},
		"spec.dns has a default already":           {"omit: [Dns]", "omit: [Dns]\n    defaultEmpty: [spec.dns]"},
		"no operation that this update lacks":      {binPolicy, "noun: BinRule"},
		"each has no effect unless":                {binPolicy, binPolicy + "\n        each: true"},
		"rest needs a write that takes a field":    {groupStep, groupStep + "\n        rest: true"},
		`"rest" has no effect on a collection`:     {"drain: all", "rest: true"},
	} {
		_, err := resolvetest.Resolve(service, edited(t, good, edits))
		if err == nil || !strings.HasPrefix(err.Error(), "generator.yaml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
