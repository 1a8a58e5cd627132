package iampolicy

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func binding(operation string) *bind.Binding {
	return &bind.Binding{Operation: &model.Operation{Name: operation}}
}

// render gives the files of a service with a Bin, which is tagged at create and takes a role, and a Lid, which has no tags.
func render(text string, more ...string) (map[string][]byte, error) {
	cfg, err := config.Parse("generator.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	bin := &bind.Kind{
		Name: "Bin", Read: binding("InspectBin"), Create: binding("MakeBin"), Tagging: &bind.Tagging{AtCreate: true, Add: binding("Tag")},
		Spec: &api.Struct{Fields: []*api.Field{{Go: "ServiceRoleARN", Type: api.Text}}},
	}
	lid := &bind.Kind{Name: "Lid", Read: binding("GetLid"), Create: binding("CreateLid"), Spec: &api.Struct{}}
	service := &bind.Service{
		Model: &model.Service{Package: "toysv2", ARNNamespace: "toys"}, Kinds: []*bind.Kind{bin, lid}, IAM: cfg.IAM, IAMPos: cfg.Pos.In("iam"),
	}
	s3, err := os.ReadFile(filepath.Join(toys.Checkout(), "services", "s3", FactsFile))
	if err != nil {
		return nil, err
	}
	return Render(fstest.MapFS{"s3/" + FactsFile: {Data: s3}}, service, map[*bind.Kind][]string{
		bin: append([]string{"InspectBin", "MakeBin", "DeleteBin", "Paint", "Tag", "s3:HeadBucket"}, more...),
		lid: {"CreateLid", "DeleteLid", "GetLid", "Paint"},
	})
}

func statementsOf(t *testing.T, text []byte) []statement {
	t.Helper()
	var d document
	if err := json.Unmarshal(text, &d); err != nil {
		t.Fatal(err)
	}
	return d.Statement
}

func wantPolicies(t *testing.T, configText string, want map[string][]string) {
	t.Helper()
	files, err := render(configText)
	if err != nil {
		t.Fatal(err)
	}
	for name, lines := range want {
		var got []string
		for _, s := range statementsOf(t, files[name]) {
			line := fmt.Sprint(strings.TrimSuffix(s.Sid, output.MarkerSid), " ", s.Action, " on ", s.Resource)
			if s.NotResource != nil {
				line += fmt.Sprint(" but ", s.NotResource)
			}
			if s.Condition != nil {
				line += fmt.Sprint(" if ", s.Condition["StringLike"])
			}
			got = append(got, line)
		}
		const feed = "DriftFeed [sqs:DeleteMessage sqs:ReceiveMessage] on [arn:*:sqs:*:*:ackord-drift-*]"
		if diff := cmp.Diff(append(lines, feed), got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestWhatIsInferred(t *testing.T) {
	const (
		read     = "Read [s3:ListBucket toys:GetLid toys:InspectBin] on [*]"
		passRole = "PassRole [iam:PassRole] on [arn:*:iam::*:role/*] if map[iam:PassedToService:[toys.amazonaws.com]]"
	)
	wantPolicies(t, "", map[string][]string{
		"read-only.json": {read},
		"full.json":      {read, "Write [toys:CreateLid toys:DeleteBin toys:DeleteLid toys:MakeBin toys:Paint toys:Tag] on [*]", passRole},
		"owned.json": {
			read,
			"WriteAny [toys:CreateLid toys:DeleteLid toys:MakeBin] on [*]",
			"WriteOwned [toys:DeleteBin toys:Paint toys:Tag] on [*] if map[aws:ResourceTag/" + parts.OwnerTag + ":[*]]",
			"SetOwner [toys:Tag] on [*] if map[aws:RequestTag/" + parts.OwnerTag + ":[*]]",
			passRole,
		},
	})
}

func TestWhatAConfigAdds(t *testing.T) {
	const own, decrypt = "on [arn:*:play:*:*:toy/*]", "Decrypt [kms:Decrypt] on [*] if map[kms:ViaService:[play.*]]"
	wantPolicies(t, `
iam:
  prefix: play
  actions: {Look: ["Get*", InspectBin], Destroy: [DeleteBin], Empty: [DeleteBin]}
  resources: ["arn:*:play:*:*:toy/*"]
  passRoleTo: [robots.amazonaws.com]
  linkedRoles: [play.amazonaws.com]
  grants:
    Decrypt: {for: [GetLid], actions: [kms:Decrypt], when: {kms:ViaService: [play.*]}}
    Stock: {for: [MakeBin], actions: [Reserve], resources: ["arn:*:play:*:*:shelf/*"]}
  unlimited: [Paint]
  subjects: {DeleteBin: [toy/bin/*]}
  createKey: play:CreateAction
`, map[string][]string{
		"read-only.json": {"Read [play:Look] " + own, "Read2 [s3:ListBucket] on [*]", decrypt},
		"owned.json": {
			"Read [play:Look] " + own, "Read2 [s3:ListBucket] on [*]",
			"WriteAny [play:CreateLid play:DeleteLid play:MakeBin play:Paint] " + own,
			"WriteOwned [play:Destroy play:Empty play:Tag] " + own + " if map[aws:ResourceTag/" + parts.OwnerTag + ":[*]]",
			"SetOwner [play:Tag] " + own + " if map[play:CreateAction:[*]]",
			"Involve [play:Destroy play:Empty] on [] but [arn:*:play:*:*:toy/bin/*]",
			"PassRole [iam:PassRole] on [arn:*:iam::*:role/*] if map[iam:PassedToService:[robots.amazonaws.com]]",
			"ServiceLinkedRoles [iam:CreateServiceLinkedRole] on [arn:*:iam::*:role/aws-service-role/*] if map[iam:AWSServiceName:[play.amazonaws.com]]",
			decrypt,
			"Stock [play:Reserve] on [arn:*:play:*:*:shelf/*]",
		},
	})
}

func TestAPolicyThatLimitsNothingIsNotCalledOwned(t *testing.T) {
	files, err := render(`iam: {unlimited: ["*"]}`)
	if diff := cmp.Diff([]string{"full.json", "operations.yaml", "read-only.json"}, slices.Sorted(maps.Keys(files))); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestALongPolicyIsSplitAndLosesNothing(t *testing.T) {
	var operations []string
	for i := range 500 {
		operations = append(operations, fmt.Sprint("ModifyBinSetting", i))
	}
	files, err := render("", operations...)
	if err != nil {
		t.Fatal(err)
	}
	limited := 0
	for name, text := range files {
		if !strings.HasSuffix(name, ".json") {
			continue
		}
		if size := len(strings.Join(strings.Fields(string(text)), "")); size > 6144 {
			t.Errorf("%s has %d characters", name, size)
		}
		for _, s := range statementsOf(t, text) {
			if strings.HasPrefix(name, "owned-") && s.Condition != nil {
				limited += strings.Count(fmt.Sprint(s.Action), "ModifyBinSetting")
			}
		}
	}
	if limited != len(operations) {
		t.Errorf("the parts of the owned policy limit %d of %d actions", limited, len(operations))
	}
	// Each part must be recognized as generated, or it could not be replaced.
	if _, err := output.Write(t.TempDir(), files, nil); err != nil {
		t.Error(err)
	}
}

func TestBadFacts(t *testing.T) {
	for facts, want := range map[string]string{
		`prefix: "a b"`:                                      `generator.yaml:2: expected a prefix such as sqs, not "a b"`,
		`resources: [bins]`:                                  `generator.yaml:2: expected an ARN, not "bins"`,
		`unlimited: [Pain]`:                                  `generator.yaml:2: "Pain" matches no operation that the controller calls`,
		`unlimited: ["["]`:                                   `generator.yaml:2: "[" matches no operation`,
		`actions: {"s3:*": [Paint]}`:                         `generator.yaml:2: expected one action`,
		`subjects: {Paint: []}`:                              `generator.yaml:2: "Paint" needs the end of an ARN`,
		`grants: {A: {for: [Paint]}}`:                        `generator.yaml:2: a grant needs for and actions`,
		`grants: {a-b: {for: [Tag]}}`:                        `generator.yaml:2: expected a name made of letters`,
		`passRoleTo: [` + strings.Repeat("a", maxSize) + `]`: "the statement PassRole is longer than",
	} {
		if _, err := render("iam:\n  " + facts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", facts, err, want)
		}
	}
}
