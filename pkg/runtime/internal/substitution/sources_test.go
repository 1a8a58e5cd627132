package substitution

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/internal/catalog"
	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var kinds = KindsFor(
	parts.Service{Name: "toys", Kinds: []*parts.Kind{bin}}, []catalog.Kind{{Service: "games", Name: "Die",
		Plural: "dice"}})

func check(service, kind, path string) error {
	return kinds.CheckSource(&core.ObjectFieldReference{Service: service, Kind: kind, FieldPath: path})
}

func TestWhatCanBeASource(t *testing.T) {
	const sensitive, absent = "may hold a sensitive value", "has no field"
	for source, want := range map[string]string{
		"sqs Queue ": "", "sqs Queue status.queueURL": "", "sqs Queue .spec.queueName": "",
		"sqs Queue spec.tags['a/b.c']":           "",
		"sqs Queue status.observed.delaySeconds": "", "ec2 VPC spec.cidrBlocks[0]": "", "toys Bin spec.lids.a.colour": "",
		"rds DBInstance status.endpoint.address": "", "games Die status.faces": "", "games Die ": "",

		"sqs Queue status.queueUrl":      `did you mean "status.queueURL"`,
		"sqs Queue spec.queueName.more":  absent,
		"ec2 VPC spec.cidrBlocks":        "holds several values; name one, such as spec.cidrBlocks[0]",
		"rds DBInstance status.endpoint": "holds several values",
		"sqs queue ":                     `did you mean "sqs/Queue"`,
		"glue Job ":                      "extraKinds",

		"lambda Function spec.environment.variables.KEY":            sensitive,
		"lambda Function spec.environment['variables']['KEY']":      sensitive,
		"lambda Function status.observed.environment.variables.KEY": sensitive,
		"lambda Function spec.environment":                          sensitive,
		"lambda Function status['observed']":                        sensitive,
		"rds DBInstance spec.masterUserPassword.name":               sensitive,
		"toys Bin spec.lids.a.code":                                 sensitive,
		"games Die spec.faces":                                      sensitive,
		"games Die status.observed.faces":                           sensitive,
	} {
		words := strings.Split(source, " ")
		if err := check(words[0], words[1], words[2]); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestNothingThatMayEchoASensitiveValueIsASource(t *testing.T) {
	for _, kind := range kinds {
		paths := []string{
			"status.preview.changes[0].to", "status.ownership.applied.matched", "status.conditions[0].message",
			"status.substitutions.x", "metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']",
		}
		for sensitive := range strings.FieldsSeq(kind.Sensitive) {
			path := strings.NewReplacer("[]", "[0]", "{}", ".key").Replace(sensitive)
			observed := "status.observed" + strings.TrimPrefix(path, "spec")
			paths = append(paths, path, path+".key", path+"[0]", observed, observed+".key")
		}
		for _, path := range paths {
			if check(kind.Service, kind.Name, path) == nil {
				t.Errorf("%s of %s/%s can be a source", path, kind.Service, kind.Name)
			}
		}
	}
}

func TestAFieldIsReadAsItsOwnControllerHasExpandedIt(t *testing.T) {
	target := object(t, `name: "shop-$(x)-$(aws.region)", waits: $(y), key: $(x), list: [a, "$$(x)"]`, "x",
		"y").WithField("status",
		tree.MustParse(`{"substitutions": {"x": "prod", "aws.region": "here"}, "observed": {"size": 0, "waits": "old"}, "id": "$(x)",
			"ownership": {"identity": {"spec.key": "pinned"}}}`))
	for text, want := range map[string]string{
		"spec.key":  "pinned",
		"spec.name": "shop-prod-here", "spec.waits": "", "spec.list[1]": "$(x)", "spec.list[2]": "", "spec.size": "0",
		"status.id": "$(x)",
	} {
		path, err := ParseFieldPath(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := path.Read(target).Text(); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
}
