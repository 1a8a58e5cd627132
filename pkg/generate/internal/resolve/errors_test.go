package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// Each case makes one edit to a good config. The error points at the edit's last line, or else at the text at.
func TestBadSettingNamesFileLineAndCause(t *testing.T) {
	service, good := toys.Model(t), toys.Config(t)
	const inBin, inNet = "doc: Bin holds toys.", "omit: [Dns]"
	for _, c := range []struct{ old, new, at, want string }{
		// Things that do not exist.
		{"  Deployment:", "  Deploymnet:", "", `no operation creates a Deploymnet; set noun or create; did you mean "Deployment"?`},
		{"find: GetBinUrl", "find: GetBinURI", "", `toys has no operation "GetBinURI"; did you mean "GetBinUrl"?`},
		{"from: GetBinUsage.Bytes", "from: GetBinUsage.Byte", "", `GetBinUsageOutput has no member "Byte"; did you mean "Bytes"?`},
		{"from: GetBinUsage.Bytes", "from: .Bytes", "", "an operation or a hook must be named here"},
		{"{Force: forceDelete}", "{Forse: forceDelete}", "", `DeleteBinInput has no member "Forse"; did you mean "Force"?`},
		{"{Force: forceDelete}", "{Force: force}", "", `"force" is not a field of spec or status`},
		{"identity: [spec.name]", "identity: [spec.namme]", "", `spec has no field "namme"; did you mean "name"?`},
		{"immutable: [spec.sealed]", "immutable: [spec.seal]", "", "spec has no field spec.seal that holds a value"},
		{"spec.sealed: {holds", "spec.sealed.x: {atomic: true}\n      spec.sealed: {holds", "spec.sealed.x", "spec has no field spec.sealed.x"},
		{"{Dns.Value: spec.dns}", "{Dns.Value.X: spec.dns}", "", `what comes before "X" is a bool, not a struct`},
		{"{Dns.Value: spec.dns}", `{"Dns[0].Value": spec.dns}`, "", "Dns is not a list"},
		{"key: [destination]", "key: [destinationn]", "", "there is no field spec.routes[].destinationn"},
		{"[CreatedTimestamp, BinArn]", "[CreatedTimestamp, Nothing]", "", `Attributes has no key "Nothing"`},
		{"member: Attributes", "member: BinName", "", `CreateBin has no map of strings named "BinName"`},
		{"failed: [broken]", "failed: [brokn]", "", `status.state is never "brokn"; did you mean "broken"?`},
		{"during: [full]", "during: [ful]", "", `status.state is never "ful"; did you mean "full"?`},
		{"${status.netID}", "${status.nothing}", "", `status has no field "nothing"`},
		{"{kind: API, from: status.apiID}", "{kind: API, from: status.nothing}", "", `status has no field "nothing"`},
		{"[UpdateApi]", "[SetBinAttribute]", "", `"SetBinAttribute" matches no operation; did you mean`},
		{"{before: checkName}", "{before: checkName, beside: [Nothing]}", "", `has no member "Nothing" beside a single resource`},
		{"  Route:", "  Rout:", "", `the SDK has no shape "Rout"; did you mean "Route"?`},
		{"      GatewayId:", "      Gateway:", "", `Route has no member "Gateway"`},

		{"data: untilEmptied", "data: untilEmptied\n    unique: [spec.name]", "unique:", "unique is for a kind with tags whose id AWS picks"},

		// Data and protection.
		{"data: none", "data: some", "", "data must be none, untilEmptied"},
		{"protects: []", "protects: [spec.descriptiom]", "", `spec has no field "descriptiom"; did you mean`},
		{"protects: []", "protects: [status.deploymentID]", "", "status.deploymentID is not a field of spec"},
		{"protects: []", "protects: [spec.apiRef]", "", "spec.apiRef is not a field of spec that holds a value"},
		{"[spec.capacity, spec.policy]", "[spec.grants]", "", "spec.grants grants access"},
		{inNet, inNet + "\n    protects: ['spec.routes[].gatewayID']", "", "name the whole of spec.routes"},
		{"  Package:", "  Package:\n    protects: [spec.contents, spec.contents.count]", "", "is listed already"},
		{"scheduled: [broken]", "# no states", "restore:", "restore has no effect unless scheduled"},
		{"scheduled: [broken]", "scheduled: [broken]\n      ended: [full]", "restore:", "both restore and ended"},

		// Values that do not fit.
		{"{Force: forceDelete}", "{Force: spec.name}", "", "the type of spec.name does not fit Force"},
		{"{spec.notes: Notes}", "{spec.notes: NextToken}", "", "the type of NextToken does not fit spec.notes"},
		{"{spec.notes: Notes}", "{account: NextToken}", "", "a read cannot fill account"},
		{"{ApplyImmediately: true}", "{ApplyImmediately: soon}", "", `"soon" does not fit ApplyImmediately`},
		{"default: true}", "default: 3}", "", "3 does not fit the type of dns"},
		{"compare: cidr", "compare: fuzzy", "", "compare must be one of"},
		{"holds: integer", "holds: float", "", "holds must be integer or boolean"},
		{"as: map", "as: set", "", "as must be list or map"},
		{"drain: all", "drain: some", "", "drain must be all, listed or cycles"},
		{"batch: 20", "batch: -1", "", "batch must be 1 or more"},
		{"consistency: 90s", "consistency: -1s", "", "consistency cannot be negative"},
		{"cause: status.stateReason", "cause: account", "", "account is not a field of status"},
		{"resource: Nets[]", "resource: Nets", "", "Nets must be a struct, or end in []"},
		{"{before: checkName}", `{input: {".": tags}}`, "", ". must end in a member's name"},
		{"kind: iam/Role", "kind: iam/role", "", `kind must look like "Role" or "iam/Role"`},
		{"also: spec.tagging.tagSet", "also: status.tagging", "", "also must look like"},
		{"name: NetRoute", "name: NetSpec", "", `"NetSpec" is taken`},
		{"{BinName: name}", `{BinName: "a b"}`, "", `"a b" cannot be the name of a field`},
		{"{BinName: name}", "{BinName: capacity}", "", "two fields named capacity"},
		{"hook: emptyFirst", "hook: os.Exit(1)", "", `"os.Exit(1)" is not the name of a Go function`},
		{"  Package:", "  GroupVersion:\n    noun: Package", "  GroupVersion:", `"GroupVersion" cannot be the name of a kind`},
		{"  Package:", "  NetList:\n    noun: Package", "  NetList:", "clashes with the types or the plural of Net"},

		// Settings that nothing uses.
		{"omit: [All]", "omit: [All, Nothing]", "", `omit: no operation of Bin has a member "Nothing"`},
		{"{BinName: name}", "{BinName: name, Nothing: x}", "", `rename: no operation of Bin has a member "Nothing"`},
		{inBin, "input: {Nothing: account}", "", `input: no operation of Bin has a member "Nothing"`},
		{"shapes:", "shapes:\n  Filter: {name: Sieve}", "", "no field of any kind has the shape Filter"},
		{"write: PutBinPolicy", "write: PutBinPolicy\n        batch: 2", "", `"batch" has no effect on a step`},
		{"write: PutBinPolicy", "write: PutBinPolicy\n        during: [x]", "", "Bin has no states"},
		{"write: PutBinPolicy", "write: {operation: PutBinPolicy, after: x}", "", `"after" has no effect on a write`},
		{"write: PutBinPolicy", "write: {operation: PutBinPolicy, covers: [spec.policy]}", "", "there is no hook"},
		{"add: AttachBinGrant", "add: {operation: AttachBinGrant, notFound: [X]}", "", "notFound has no effect"},
		{"{before: checkName}", "{notFound: [X]}", "", "notFound has no effect on a create"},
		{"{add: CreateTags,", "{add: {operation: CreateTags, notFound: [X]},", "", "notFound has no effect on add"},
		{"{before: checkName}", "{hook: create}", "    attributes:", "attributes has no effect when a hook replaces the create"},
		{"{hook: writeMood}", "{hook: writeMood, before: x}", "", `"before" has no effect on a hook with no operation`},
		{"from: GetBinUsage.Bytes", "from: GetBinUsage.Bytes, compare: json", "", `"compare" has no effect on a status field`},
		{"{also: spec.tagging.tagSet}", "{none: true, add: TagBin}", "", `"add" has no effect on a kind without tags`},
		{"{also: spec.tagging.tagSet}", "{resourceType: bin}", "", "takes tags without a resource type"},
		{"immutable: [spec.description]", "immutable: [spec.description]\n    tags: {resourceType: net}", "", "resourceType has no effect"},
		{"always: [spec.roleARNs]", "together: true", "", "together has no effect unless the step replaces"},
		{"compare: cidr", "ordered: true", "", "cidrBlock is not a list"},
		{inNet, inNet + "\n    incarnation: status.netID", "", "incarnation is a status field, of a kind that the user names"},

		// Edits that would be accepted and ignored.
		{"spec.sealed: {holds", "spec.more: {type: string, doc: More.}\n      spec.sealed: {holds", "spec.more", "spec.more is sent by no operation"},
		{"{writeOnly: true}", "{sensitive: true}", "", "no read returns spec.password; map it under output, omit it, or mark spec.password writeOnly"},
		{"as: list}", "as: list, writeOnly: true}", "", "a collection must be readable"},
		{"immutable: [spec.sealed]", "immutable: [spec.sealed, spec.policy]", "- step: [spec.policy]", "spec.policy is already immutable"},
		{"write: PutBinPolicy", "write: DeleteBinPolicy", "", "DeleteBinPolicy has no member for spec.policy"},
		{"add: AttachBinGrant", "add: DeleteBinPolicy", "", "DeleteBinPolicy has no member for an item of spec.grants"},
		{"drain: all", "batch: 5", "", "AttachBinGrant takes one item at a time"},
		{"key: [destination]", "grantsAccess: true", "change: ReplaceRoutes", "change needs key"},

		// Calls that could not work.
		{"find: GetBinUrl", "# No find.", "  Bin:", "GetBinAttributes needs status.binURL; set find"},
		{"write: PutBinPolicy", "write: PutBinNote", "", "PutBinNote needs Text, and no field supplies it"},
		{"- read: GetBinUsage", "- read: DescribeNets", "", "nothing in the input of DescribeNets says which Bin is meant"},
		{"- read: GetBinUsage", "- read: GetBinPolicy", "", "GetBinPolicy returns nothing that a field takes"},
		{"- read: GetBinUsage", "- drain: all", "", "an update needs step, collection or read"},
		{"{hook: writeMood}", "{before: writeMood}", "", "an operation or a hook must be named here"},
	} {
		t.Run(c.want, func(t *testing.T) {
			before, after, found := strings.Cut(good, c.old)
			if !found {
				t.Fatalf("the config has no %q", c.old)
			}
			text, upToFault := before+c.new+after, before+c.new
			if c.at != "" {
				upToFault, _, _ = strings.Cut(text, c.at)
			}
			place := fmt.Sprintf("generator.yaml:%d: ", strings.Count(upToFault, "\n")+1)
			if _, err := resolvetest.Resolve(service, text); err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v\nwant %s%s", err, place, c.want)
			}
		})
	}
}

func TestBadShapeSettingFailsWithNoKindsListed(t *testing.T) {
	_, err := resolvetest.Resolve(toys.Model(t), "shapes:\n  Range:\n    omit: [Nothing]\n")
	if want := `generator.yaml:3: Range has no member "Nothing"`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
