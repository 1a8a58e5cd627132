package options

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/labels"
)

var kinds = []string{"Widget", "DBGadget"}

func parse(t *testing.T, args ...string) *Options {
	t.Helper()
	t.Setenv("AWS_REGION", "eu-west-1")
	opts, err := Parse(args, kinds)
	if err != nil {
		t.Fatal(err)
	}
	return opts
}

func TestDefaults(t *testing.T) {
	o := parse(t)
	if o.Region != "eu-west-1" || o.DeletionPolicy != "delete" || o.EnableCrossNamespace || o.TerminalRetry != 30*time.Second ||
		len(o.ResourceTags) != 2 || o.WatchSelector != nil || len(o.WatchNamespaces) != 0 {
		t.Errorf("defaults: %+v", o)
	}
	for _, o := range []*Options{o, {}, parse(t, "--reconcile-default-resync-seconds=0", "--reconcile-default-max-concurrent-syncs=0")} {
		if o.Resync("Widget") != 10*time.Minute || o.Workers("Widget") != 16 || !o.Reconciles("Widget") {
			t.Errorf("defaults by kind: %+v", o)
		}
	}
}

func TestSystemNamespace(t *testing.T) {
	for value, want := range map[string]string{"": "ack-system", "platform": "platform"} {
		t.Setenv("ACK_SYSTEM_NAMESPACE", value)
		if o := parse(t); o.SystemNamespace != want || !o.EnableCARM {
			t.Errorf("%q: %+v", value, o)
		}
	}
	t.Setenv("ACK_SYSTEM_NAMESPACE", "a/b")
	if _, err := Parse(nil, kinds); err == nil || !strings.Contains(err.Error(), "ACK_SYSTEM_NAMESPACE") {
		t.Errorf("error %v", err)
	}
}

func TestSettingsByKind(t *testing.T) {
	o := parse(t, "--reconcile-resources=dbgadget", "--reconcile-default-resync-seconds=60", "--reconcile-resource-resync-seconds", "widget=5",
		"--reconcile-default-max-concurrent-syncs=2", "--reconcile-resource-max-concurrent-syncs=DBGadget=7")
	if o.Reconciles("Widget") || !o.Reconciles("DBGadget") {
		t.Error("--reconcile-resources is not followed")
	}
	if o.Resync("Widget") != 5*time.Second || o.Resync("DBGadget") != time.Minute || o.Workers("Widget") != 2 || o.Workers("DBGadget") != 7 {
		t.Errorf("settings by kind: %+v", o)
	}
}

func TestLists(t *testing.T) {
	o := parse(t, `--resource-tags=a=%K8S_NAMESPACE%,"b=x,y",c=`, "--resource-tags=d=%C3%A9", "--watch-namespace=a, b", "--watch-selectors=team in (a,b),!old")
	if want := []string{"a=%K8S_NAMESPACE%", "b=x,y", "c=", "d=%C3%A9"}; !slices.Equal(o.ResourceTags, want) {
		t.Errorf("tags = %q", o.ResourceTags)
	}
	if !slices.Equal(o.WatchNamespaces, []string{"a", "b"}) {
		t.Errorf("namespaces = %q", o.WatchNamespaces)
	}
	if !o.WatchSelector.Matches(labels.Set{"team": "b"}) || o.WatchSelector.Matches(labels.Set{"team": "c"}) {
		t.Errorf("selector = %v", o.WatchSelector)
	}
	if tags := parse(t, "--resource-tags=").ResourceTags; len(tags) != 0 {
		t.Errorf("an empty flag left %q", tags)
	}
}

func TestArgumentsWrittenForACK(t *testing.T) {
	o := parse(t, "--aws-region", "us-west-2", "--aws-endpoint-url", "", "--log-level", "info", "--watch-namespace", "", "--watch-selectors", "",
		"--reconcile-resources", "", "--enable-carm=true", "--enable-field-export-reconciler", "--enable-webhook-server=false",
		"--webhook-server-addr", "0.0.0.0:9433", "--leader-election-namespace", "", "--feature-gates",
		"IAMRoleSelector=true,ReadOnlyResources=true,ResourceAdoption=true,ServiceLevelCARM=false,TeamLevelCARM=false,IgnoreFieldDrift=false")
	if o.Region != "us-west-2" || len(o.WatchNamespaces) != 0 || !o.Reconciles("Widget") {
		t.Errorf("options: %+v", o)
	}
}

func TestBadArguments(t *testing.T) {
	t.Setenv("AWS_REGION", "eu-west-1")
	for arg, want := range map[string]string{
		"--aws-regoin=x":                        `did you mean "--aws-region"`,
		"false":                                 `unexpected argument "false"`,
		"--aws-region=":                         "set this flag or AWS_REGION",
		"--aws-region=US West":                  "not a region name",
		"--aws-endpoint-url=http://127.0.0.1:1": "--allow-unsafe-aws-endpoint-urls",
		"--aws-identity-endpoint-url=http://127.0.0.1:1":    "--allow-unsafe-aws-endpoint-urls",
		"--aws-endpoint-url=localhost:1":                    "not a URL",
		"--http-client-timeout=-1s":                         "-1s is less than 0s",
		"--aws-consistency-window=-1s":                      "less than",
		"--terminal-retry-period=0":                         "less than",
		"--deletion-policy=retian":                          `did you mean "retain"`,
		"--log-level=loud":                                  "debug, info, warn, error",
		"--cluster-id=a/b":                                  "at most 128 letters",
		"--metrics-addr=8080":                               "[host]:port",
		"--healthz-addr=:99999":                             "[host]:port",
		"--watch-namespace=a,,b":                            `"" is not a namespace name`,
		"--leader-election-id=A":                            "not a Lease name",
		"--leader-election-namespace=A":                     "not a namespace name",
		"--watch-selectors=a in":                            "--watch-selectors:",
		"--resource-tags=team":                              "not key=value",
		"--resource-tags=services.k8s.aws:owner=me":         "reserved",
		"--resource-tags=AWS:x=y":                           "reserved",
		"--resource-tags=a=%K8S_NAMESPCE%":                  `did you mean "%K8S_NAMESPACE%"`,
		"--feature-gates=ResourceAdoptoin=true":             `did you mean "ResourceAdoption"`,
		"--feature-gates=ResourceAdoption":                  "ResourceAdoption=true",
		"--assume-role-external-id=a b":                     "2 to 1224 letters",
		"--reconcile-resources=Widgets":                     `did you mean "Widget"`,
		"--reconcile-default-resync-seconds=-1":             "less than",
		"--reconcile-default-max-concurrent-syncs=-1":       "less than",
		"--reconcile-resource-resync-seconds=Widget=1m":     "not Kind=N",
		"--reconcile-resource-max-concurrent-syncs=Wdget=1": `did you mean "Widget"`,
	} {
		if _, err := Parse([]string{arg}, kinds); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", arg, err, want)
		}
	}
}

func TestHelpAndVersionNeedNoRegion(t *testing.T) {
	t.Setenv("AWS_REGION", "")
	if _, err := Parse([]string{"--help"}, kinds); !errors.Is(err, ErrHelp) {
		t.Errorf("--help: %v", err)
	}
	if o, err := Parse([]string{"--version"}, kinds); err != nil || !o.ShowVersion {
		t.Errorf("--version: %+v, %v", o, err)
	}
}
