package runtime

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

var both = []parts.Service{toys, {Name: "games", Kinds: []*parts.Kind{{Name: "Board", Plural: "boards"}}}}

func TestFlagsOfEachService(t *testing.T) {
	const role = "arn:aws:iam::111111111111:role/games"
	each, err := parseEach(strings.Fields("--aws-region us-west-2 --service games --aws-region=eu-west-1 --assume-role-arn="+role+
		" --service=toys --impersonate-service-account=toys --service=games --reconcile-resources=board"), both)
	if err != nil {
		t.Fatal(err)
	}
	if o := each[0]; o.Region != "us-west-2" || o.RoleARN != "" || o.ServiceAccount != "toys" || !o.Reconciles("Widget") {
		t.Errorf("toys: %+v", o)
	}
	if o := each[1]; o.Region != "eu-west-1" || o.RoleARN != role || o.ServiceAccount != "" || o.Reconciles("Widget") {
		t.Errorf("games: %+v", o)
	}
}

func TestMistakesWithSeveralServices(t *testing.T) {
	t.Setenv("AWS_REGION", "us-west-2")
	for args, want := range map[string]string{
		"--service=gmaes":                        `did you mean "games"?`,
		"--service":                              `--service: "" is not one of toys, games`,
		"--reconcile-resources=Widget":           "games: --reconcile-resources",
		"--service=games --log-level=debug":      "toys and games: --log-level is the process's",
		"--leader-election-id=shared":            "--leader-election-id must differ",
		"--service=toys --assume-role-arn=toys":  "toys: --assume-role-arn",
		"--impersonate-service-account=other:sa": "is not a ServiceAccount's name",
	} {
		var stdout, stderr strings.Builder
		if code := run(t.Context(), both, strings.Fields(args), &stdout, &stderr); code != exitBadFlags || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: code %d, %q; want %s", args, code, &stderr, want)
		}
	}
}
