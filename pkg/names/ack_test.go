package names

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/test/harness/ackapi"
)

var update = flag.Bool("update", false, "rewrite "+membersFile+" from the AWS models")

// membersFile pairs each segment of ACK's field paths with its AWS name. The
// source is "model" for a member of the service's model, and "derived" where
// the model has none (references, renamed fields and newer members).
const membersFile = "testdata/members.tsv"

// overrides are the spellings that no rule gives, because ACK spells the same
// member in two ways. Generator config sets them field by field. The keys are
// the service and ACK's spelling; the values are what JSON gives.
var overrides = map[[2]string]string{
	{"ec2", "type_"}:         "type",
	{"elasticache", "type_"}: "type",
	{"lambda", "type_"}:      "type",
	{"s3", "type_"}:          "type",
	{"lambda", "uri"}:        "uRI",
}

func TestEverySegmentHasACKsSpelling(t *testing.T) {
	covered := map[[2]string]bool{}
	for _, row := range readTable(t, membersFile) {
		service, awsName, ack := row[0], row[1], row[2]
		key := [2]string{service, ack}
		covered[key] = true
		want, overridden := overrides[key]
		if !overridden {
			want = ack
		}
		for _, name := range []string{awsName, Go(awsName), want} {
			if got := JSON(name); got != want {
				t.Errorf("%s: JSON(%q) = %q, want %q", service, name, got, want)
			}
		}
	}
	for service, kinds := range ackAPI(t) {
		for _, segment := range segments(kinds) {
			if !covered[[2]string{service, segment}] {
				t.Errorf("%s: %s has no row for %q", service, membersFile, segment)
			}
		}
	}
	for key := range overrides {
		if !covered[key] {
			t.Errorf("override %q is not needed", key)
		}
	}
}

func TestEveryKindHasACKsNameAndPlural(t *testing.T) {
	for _, kinds := range ackAPI(t) {
		for name, kind := range kinds {
			if got := Go(awsStyle(name)); got != name {
				t.Errorf("Go(%q) = %q, want %q", awsStyle(name), got, name)
			}
			if got := Plural(name); got != kind.Plural {
				t.Errorf("Plural(%q) = %q, want %q", name, got, kind.Plural)
			}
		}
	}
}

// The table is made without the code under test.
func TestMembersComeFromTheModels(t *testing.T) {
	models, api := modelsDir(t), ackAPI(t)
	var table strings.Builder
	table.WriteString("service\taws\tack\tsource\n")
	for _, service := range slices.Sorted(maps.Keys(api)) {
		members := modelMembers(t, filepath.Join(models, service))
		for _, segment := range segments(api[service]) {
			bare := strings.TrimSuffix(segment, "_")
			awsNames, source := members[strings.ToLower(bare)], "model"
			if len(awsNames) == 0 {
				awsNames, source = []string{awsStyle(bare)}, "derived"
			}
			slices.Sort(awsNames)
			for _, awsName := range slices.Compact(slices.Clone(awsNames)) {
				fmt.Fprintf(&table, "%s\t%s\t%s\t%s\n", service, awsName, segment, source)
			}
		}
	}
	if *update {
		if err := os.WriteFile(membersFile, []byte(table.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(string(readFile(t, membersFile)), table.String()); diff != "" {
		t.Errorf("%s is out of date; run this test with -update:\n%s", membersFile, diff)
	}
}

var capitalRun = regexp.MustCompile(`[A-Z]{2,}[a-z]*`)

// awsStyle undoes ACK's capitals: "peerVPCRef" gives "PeerVpcRef".
func awsStyle(ack string) string {
	name := strings.ReplaceAll(ack, "IPv", "Ipv")
	name = capitalRun.ReplaceAllStringFunc(name, func(run string) string {
		end := len(run)
		if capitals := strings.TrimRight(run, "abcdefghijklmnopqrstuvwxyz"); run != capitals && run != capitals+"s" {
			end = len(capitals) - 1
		}
		return run[:1] + strings.ToLower(run[1:end]) + run[end:]
	})
	return strings.ToUpper(name[:1]) + name[1:]
}

func modelsDir(t *testing.T) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", "github.com/aws/aws-sdk-go").Output()
	if err != nil {
		t.Fatalf("finding the AWS models: %v\n%s", err, out)
	}
	var module struct{ Dir string }
	if err := json.Unmarshal(out, &module); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(module.Dir, "models", "apis")
}

// modelMembers indexes the members of a service's newest model by lower case.
func modelMembers(t *testing.T, serviceDir string) map[string][]string {
	t.Helper()
	versions, err := filepath.Glob(filepath.Join(serviceDir, "*", "api-2.json"))
	if err != nil || len(versions) == 0 {
		t.Fatalf("no model in %s: %v", serviceDir, err)
	}
	var model struct {
		Shapes map[string]struct{ Members map[string]struct{} }
	}
	if err := json.Unmarshal(readFile(t, slices.Max(versions)), &model); err != nil {
		t.Fatal(err)
	}
	members := map[string][]string{}
	for _, shape := range model.Shapes {
		for name := range shape.Members {
			members[strings.ToLower(name)] = append(members[strings.ToLower(name)], name)
		}
	}
	return members
}

// sampled names the services whose every name is checked here. The CRDs of all are checked in package generate.
var sampled = []string{
	"apigatewayv2", "dynamodb", "ec2", "ecr", "eks", "elasticache", "iam", "kms", "lambda", "rds", "s3",
	"secretsmanager", "sns", "sqs",
}

// ackAPI returns the kinds of each sampled service.
func ackAPI(t *testing.T) map[string]map[string]ackapi.Kind {
	t.Helper()
	api, err := ackapi.Read("../..")
	maps.DeleteFunc(api, func(name string, _ map[string]ackapi.Kind) bool { return !slices.Contains(sampled, name) })
	if err != nil || len(api) != len(sampled) {
		t.Fatalf("found ACK's API for %d of %d services: %v", len(api), len(sampled), err)
	}
	return api
}

func segments(kinds map[string]ackapi.Kind) []string {
	var all []string
	for _, kind := range kinds {
		for path := range kind.Fields {
			all = append(all, strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]{}", r) })...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func readTable(t *testing.T, file string) [][]string {
	t.Helper()
	var rows [][]string
	for line := range strings.Lines(string(readFile(t, file))) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}

func readFile(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
