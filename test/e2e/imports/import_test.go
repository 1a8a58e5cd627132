package imports_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

const ownerTag = "services.k8s.aws:owner"

func queue(s *suite.Simulation, name string, tags ...string) (arn string) {
	all := map[string]string{}
	for index := 0; index < len(tags); index += 2 {
		all[tags[index]] = tags[index+1]
	}
	return createQueue(s.T.Context(), s.AWS.Config, name, nil, all)
}

func queueObject(name, queueName string) string {
	return fmt.Sprintf(
		"{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %s}, spec: {queueName: %s}}",
		name,
		queueName,
	)
}

// asCloudFormation gives the tags that start with "stack:" the prefix that only AWS can write.
func asCloudFormation(s *suite.Simulation) {
	s.AWS.Add(
		awsproxy.Rule{
			Match:  awsproxy.Match{Reads: true},
			Effect: awsproxy.Rewrite(`stack:stack-name`, "aws:cloudformation:stack-name"),
		},
	)
}

func TestWhatOthersOwnIsSkippedAndNamed(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs", "iam")
	asCloudFormation(s)
	s.WaitReady(s.Apply("---\n" + queueObject("held", "held")))
	queue(s, "free")
	queue(s, "stacked", "stack:stack-name", "legacy")
	queue(s, "theirs", ownerTag, "other-cluster/shop/theirs")
	queue(s, "neighbours", ownerTag, world.ClusterID+"/billing/invoices")
	queue(s, "acks", "services.k8s.aws/controller-version", "sqs-1.1.0")
	queue(s, "asked-for")
	s.WaitTerminal(s.Apply("---\n"+queueObject("asker", "asked-for")), "NotOwned")
	must(iam.NewFromConfig(s.AWS.Config).CreateServiceLinkedRole(t.Context(), &iam.CreateServiceLinkedRoleInput{
		AWSServiceName: new("autoscaling.amazonaws.com"),
	}))
	s.WaitReady(
		s.Apply(
			"---\n{apiVersion: iam.services.k8s.aws/v1alpha1, kind: Group," +
				" metadata: {name: ops}, spec: {name: Operators}}",
		),
	)

	out := s.MustAckord("import", "sqs,iam")
	if wantObjects(t, out.Stdout, "Queue free"); strings.Contains(out.Stdout, "namespace:") {
		t.Errorf("a namespace that nobody asked for is named:\n%s", out.Stdout)
	}
	wantText(t, out.Stderr,
		"Skipped sqs Queue held: the Queue default/held has it",
		"Queue stacked: it belongs to the CloudFormation stack legacy",
		"Queue theirs: it is owned by other-cluster/shop/theirs, of another cluster",
		"/billing/invoices, of another namespace",
		"Queue acks: it has the tags of an ACK controller",
		"Queue asked-for: the Queue default/asker has it",
		"Group Operators: the Group default/ops has it",
		"it is managed by the AWS service autoscaling.amazonaws.com",
		"1 resource to import from account "+s.AWS.ID)
}

func TestResourcesWithoutTagsGoByTheirParents(t *testing.T) {
	t.Parallel()
	s := simulate(t, "apigatewayv2")
	asCloudFormation(s)
	client := apigatewayv2.NewFromConfig(s.AWS.Config)
	for name, tags := range map[string]map[string]string{
		"shop": {"app": "shop", "tier": "web"}, "blog": {"app": "blog", "tier": "web"},
		"old": {"app": "shop", "stack:stack-name": "legacy"},
	} {
		api := must(
			client.CreateApi(t.Context(), &apigatewayv2.CreateApiInput{Name: &name, ProtocolType: "HTTP", Tags: tags}),
		)
		must(client.CreateRoute(t.Context(), &apigatewayv2.CreateRouteInput{ApiId: api.ApiId, RouteKey: new("GET /")}))
	}
	out := s.MustAckord("import", "apigatewayv2", "API,routes", "--tag", "app=shop")
	wantObjects(t, out.Stdout, "API shop", "Route shop-get")
	wantText(
		t,
		out.Stderr,
		"it has no tags, and its API",
		"belongs to the CloudFormation stack legacy",
		"2 without the tag",
	)
	wantObjects(
		t,
		s.MustAckord("import", "apigatewayv2", "route", "--tag", "tier", "--tag", "app=blog").Stdout,
		"Route blog-get",
	)

	// What an earlier import brought in is referred to.
	s.AdoptImported(s.MustAckord("import", "apigatewayv2", "API", "--tag", "app=shop").Stdout)
	routes := s.MustAckord("import", "apigatewayv2", "Route", "--tag", "app=shop").Stdout
	wantText(t, routes, "apiRef: {from: {name: shop}}")
	s.AdoptImported(routes)
}

func TestNamesAreValidAndTakeNoOtherObjects(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs")
	s.WaitReady(s.Apply("---\n" + queueObject("jobs", "another")))
	wanted := []string{
		"jobs",
		"My_Queue",
		"my-queue",
		"MY-QUEUE",
		"___",
		"123",
		"no",
		strings.Repeat("q", 80),
		strings.Repeat("q", 79),
	}
	for _, name := range wanted {
		queue(s, name)
	}
	objects := s.AdoptImported(s.MustAckord("import", "sqs").Stdout)
	names := map[string]bool{"jobs": true}
	for _, o := range objects {
		if names[o.GetName()] || len(o.GetName()) > 63 {
			t.Errorf("%s has a name that is taken or too long", o)
		}
		names[o.GetName()] = true
	}
	if len(objects) != len(wanted) || !names["123"] || !names["no"] {
		t.Errorf("the objects are %s", objects)
	}
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs", "sns", "iam")
	queue(
		s,
		"values",
		"zip",
		"012345",
		"country",
		"NO",
		"on",
		"off",
		"big",
		"1e3",
		"day",
		"2024-01-01",
		"time",
		"12:30",
		"none",
		"",
	)
	queue(s, "keys", "007", "x", "true", "y", "1.5", "z")
	must(sns.NewFromConfig(s.AWS.Config).CreateTopic(t.Context(), &sns.CreateTopicInput{
		Name: new("news"), Attributes: map[string]string{"DisplayName": "$(aws.region) $$(aws.account) $(HOME) # a: b"},
	}))
	must(iam.NewFromConfig(s.AWS.Config).CreateRole(t.Context(), &iam.CreateRoleInput{
		RoleName: new("odd"), AssumeRolePolicyDocument: new(lambdaTrust), Description: new(" two\n---\nlines\t"),
	}))
	must(iam.NewFromConfig(s.AWS.Config).CreateRole(t.Context(), &iam.CreateRoleInput{
		RoleName: new("misspelt"), Description: new("in $(aws.regoin)"),
		AssumeRolePolicyDocument: new(strings.Replace(lambdaTrust, "{", `{"Id":"$(aws.account)",`, 1)),
	}))
	out := s.MustAckord("import", "sqs,sns,iam")
	wantText(
		t,
		out.Stdout,
		"$$(aws.region) $$$$(aws.account) $(HOME)",
		`"Id":"$$(aws.account)"`,
		"# A field is left out",
	)
	if objects := s.AdoptImported(out.Stdout); len(objects) != 5 {
		t.Errorf("the objects are %s", objects)
	}
	wantText(
		t,
		named(t, parse(out.Stdout), "Queue values").Field("spec.tags"),
		`"zip":"012345"`,
		`"on":"off"`,
		`"none":""`,
	)
}

func TestEveryPageIsRead(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sns")
	client := sns.NewFromConfig(s.AWS.Config)
	topic := must(client.CreateTopic(t.Context(), &sns.CreateTopicInput{Name: new("news")})).TopicArn
	for index := range 101 {
		endpoint := fmt.Sprintf("arn:aws:sqs:%s:%s:reader-%d", s.AWS.Config.Region, s.AWS.ID, index)
		must(
			client.Subscribe(
				t.Context(),
				&sns.SubscribeInput{TopicArn: topic, Protocol: new("sqs"), Endpoint: &endpoint},
			),
		)
	}
	if got := len(parse(s.MustAckord("import", "sns", "Subscription").Stdout)); got != 101 {
		t.Errorf("there are %d manifests, want 101", got)
	}
	s.WantCalls(awsproxy.Match{Operation: "ListSubscriptions"}, 2)
}

func TestAFailedReadIsNeverAbsence(t *testing.T) {
	t.Parallel()
	denied := awsproxy.Fail(awsproxy.Error{Status: 403, Code: "AccessDenied", Message: "not for you"})
	for name, c := range map[string]struct {
		match   awsproxy.Match
		want    string
		printed []string
	}{
		"the list": {awsproxy.Match{Operation: "ListQueues"}, "Failed sqs Queue: listing them", nil},
		"one read": {
			awsproxy.Match{Operation: "GetQueueAttributes", Contains: "closed"}, "/closed: ", []string{"Queue open"},
		},
		"one's tags": {
			awsproxy.Match{Operation: "ListQueueTags", Contains: "closed"}, "/closed: ", []string{"Queue open"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t, "sqs")
			queue(s, "open", ownerTag, world.ClusterID+"/default/open")
			queue(s, "closed")
			s.AWS.Add(awsproxy.Rule{Match: c.match, Effect: denied})
			for _, command := range []string{"import", "orphans"} {
				out := s.Ackord("", command, "sqs")
				wantObjects(t, out.Stdout, c.printed...)
				if wantText(t, out.Stderr, c.want, "not for you", "the list is incomplete"); out.Code != 1 {
					t.Errorf("%s ends with %d", command, out.Code)
				}
			}
		})
	}
}

func TestARoleWhoseAccessIsUnreadGetsNoManifest(t *testing.T) {
	t.Parallel()
	s := simulate(t, "iam")
	must(
		iam.NewFromConfig(
			s.AWS.Config,
		).CreateRole(
			t.Context(),
			&iam.CreateRoleInput{RoleName: new("web"), AssumeRolePolicyDocument: new(lambdaTrust)},
		),
	)
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{
			Operation: "ListAttachedRolePolicies",
		},
		Effect: awsproxy.Fail(awsproxy.Error{Status: 403, Code: "AccessDenied"}),
	})
	out := s.Ackord("", "import", "iam", "Role")
	if wantText(t, out.Stderr, "Failed iam Role web"); out.Code != 1 || out.Stdout != "" {
		t.Errorf("import ends with %d, and prints:\n%s", out.Code, out.Stdout)
	}
}

func TestGapsThatDoNoHarmAreNamed(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sns")
	must(sns.NewFromConfig(s.AWS.Config).CreateTopic(t.Context(), &sns.CreateTopicInput{Name: new("news")}))
	for operation, failure := range map[string]awsproxy.Error{
		"GetDataProtectionPolicy":  {Status: 500, Code: "InternalError"},
		"ListPlatformApplications": {Status: 400, Code: "InvalidAction"},
	} {
		s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Effect: awsproxy.Fail(failure)})
	}
	out := s.MustAckord("import", "sns")
	wantText(t, out.Stdout, "# spec.dataProtectionPolicy is left out")
	wantText(t, out.Stderr, "Topic news: spec.dataProtectionPolicy is left out",
		"Skipped sns PlatformApplication: this kind cannot be listed", "Skipped sns PlatformEndpoint: ")
	s.AdoptImported(out.Stdout)
}

func TestAnImportedFunctionThatHasGoneIsNotMadeWithoutCode(t *testing.T) {
	t.Parallel()
	s := simulate(t, "lambda")
	s.WaitTerminal(s.Apply(`
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Function
metadata: {name: gone, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}
spec: {name: gone, role: "arn:aws:iam::${account}:role/gone", runtime: python3.12, handler: app.handler}
`), "InvalidSpec", "spec.code must be set")
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestJSONIsAListThatSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs")
	queue(s, "free")
	queue(s, "theirs", ownerTag, "other-cluster/shop/theirs")
	var list struct {
		Kind, Account string
		Items         []json.RawMessage
		Skipped       []struct{ Kind, Resource, Reason string }
	}
	s.Must(json.Unmarshal([]byte(s.MustAckord("import", "sqs", "-n", "shop", "-o", "json").Stdout), &list))
	if list.Kind != "List" || list.Account != s.AWS.ID || len(list.Items) != 1 || len(list.Skipped) != 1 ||
		list.Skipped[0].Resource != "theirs" {
		t.Fatalf("the list is %+v", list)
	}
	if got := parse(string(list.Items[0]))[0]; got.String() != "Queue free" || got.GetNamespace() != "shop" {
		t.Errorf("the item is %s", list.Items[0])
	}
}

func TestAnotherRegionIsNamedInTheManifest(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs")
	queue(s, "near")
	far := sqs.NewFromConfig(s.AWS.Config, func(o *sqs.Options) { o.Region = "eu-west-1" })
	must(far.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("far")}))
	s.Run(time.Minute)
	out := s.MustAckord("import", "sqs", "--region", "eu-west-1")
	wantObjects(t, out.Stdout, "Queue far")
	wantText(t, out.Stdout, "services.k8s.aws/region: eu-west-1")
}

func TestArgumentsAreCheckedAndCompleted(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs", "sns")
	for command, want := range map[string]string{
		"import":                  "name a service, or all: sns, sqs",
		"import sqz":              `there is no service "sqz"`,
		"import sqs Queu":         `did you mean "Queue"`,
		"import sqs sns":          "sqs,sns",
		"import sqs Queue x":      "one argument too many",
		"import sqs --tag =a":     "has no key",
		"import sqs -n Not_Valid": "cannot be a namespace",
		"orphans sqs -o table":    "must be one of yaml, json",
	} {
		out := s.Ackord("", strings.Fields(command)...)
		if wantText(t, out.Stderr, want); out.Code != 1 {
			t.Errorf("%s ends with %d", command, out.Code)
		}
	}
	wantText(t, s.Ackord("", "__complete", "import", "sqs,").Stdout, "sqs,sns\n:4")
	wantText(t, s.Ackord("", "__complete", "orphans", "sns", "su").Stdout, "Subscription\n:4")
}
