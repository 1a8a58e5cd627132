package ownership_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

const trust = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}`

func TestAdoptFillsSpecOnceAndThenManages(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	q := makeQueue(s, "orders", map[string]string{"made-by": "terraform"})
	o := apply(s, "sqs/Queue", "app", adopt(notes{"queueURL": q.url}), `{visibilityTimeout: "99"}`)
	wantAdopted(s, o)
	wantField(s, o, "spec.queueName", "orders")
	wantField(s, o, "spec.visibilityTimeout", "45")
	wantField(s, o, "spec.tags", `{"made-by":"terraform"}`)
	s.WaitWarning(o, "SpecReplaced", "spec.visibilityTimeout")
	q.wantTag(ownerTag, world.ClusterID+"/"+s.Namespace+"/app")
	suite.WantOnlyTagsAdded(s.T, s.AWS, time.Time{})
	s.WantIdle()

	s.Patch(o, `spec: {visibilityTimeout: "60"}`)
	s.WaitReady(o)
	q.wantTimeout("60")
	s.Annotate(o, prefix+"deletion-policy", "delete")
	s.DeleteAndWait(o)
	s.WantCalls(awsproxy.Match{Operation: "DeleteQueue"}, 1)
}

func TestAdoptNeverCreates(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	o := apply(s, "sqs/Queue", "app", notes{"adoption-policy": "adopt"}, "{queueName: orders}")
	s.WaitNotReady(o, "NotFound", "never creates")
	q := makeQueue(s, "orders", nil)
	wantAdopted(s, o)
	q.deleteOutside()
	s.WaitNotReady(o, "NotFound", "never creates")
	s.WantCalls(awsproxy.Match{Operation: "CreateQueue"}, 0)
}

func TestMistakenAnnotationsChangeNothing(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	q := makeQueue(s, "orders", nil)
	makeQueue(s, "other", nil)
	byURL := notes{"queueURL": q.url}.String()
	for name, c := range map[string]struct {
		annotations notes
		spec, says  string
	}{
		"key":        {adopt(notes{"name": "orders"}), "", "queueName, queueURL, arn"},
		"json":       {notes{"adoption-policy": "adopt", "adoption-fields": "orders"}, "", "must be a JSON object"},
		"nothing":    {notes{"adoption-policy": "adopt"}, "", "queueName, queueURL, arn"},
		"policy":     {notes{"adoption-policy": "always"}, "{queueName: new}", `"adopt-or-create"`},
		"no-policy":  {notes{"adoption-fields": byURL}, "{queueName: new}", "adoption-policy"},
		"read-only":  {notes{"read-only": "yes"}, "{queueName: new}", `"true" or "false"`},
		"two-names":  {adopt(notes{"queueName": "orders"}), "{queueName: other}", "spec.queueName must be the same"},
		"two-queues": {adopt(notes{"queueURL": q.url}), "{queueName: other}", "same Queue"},
		"new-name":   {notes{"adoption-policy": "adopt-or-create", "adoption-fields": byURL}, "{queueName: new}", "same Queue"},
		"account":    {adopt(notes{"arn": "arn:aws:sqs:us-west-2:999999999999:orders"}), "{queueName: orders}", "999999999999"},
		"immutable":  {notes{"adoption-policy": "adopt-or-create"}, `{queueName: orders, fifoQueue: "true"}`, "not adopted"},
	} {
		o := apply(s, "sqs/Queue", name, c.annotations, c.spec)
		s.WaitTerminal(o, "InvalidSpec", c.says)
		s.DeleteAndWait(o)
	}

	s.Kubectl("annotate", "namespace", s.Namespace, prefix+"read-only=true")
	s.WaitTerminal(apply(s, "sqs/Queue", "namespace", nil, "{queueName: new}"), "Unsupported", "belongs on objects")
	wantNoWrite(s, time.Time{})
}

func TestAccessListsAreKeptByAdoptAndMustBeListedForAdoptOrCreate(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "iam")
	client := iam.NewFromConfig(s.AWS.Config)
	const policy = "arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess"
	for _, name := range []string{"kept", "enforced"} {
		_, err := client.CreateRole(t.Context(), &iam.CreateRoleInput{RoleName: &name, AssumeRolePolicyDocument: new(trust)})
		s.Must(err)
		_, err = client.AttachRolePolicy(t.Context(), &iam.AttachRolePolicyInput{RoleName: &name, PolicyArn: new(policy)})
		s.Must(err)
	}
	denial := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "ListAttachedRolePolicies"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "AccessDenied", Message: "not allowed to list"}),
	})
	kept := apply(s, "iam/Role", "kept", adopt(notes{"name": "kept"}), "")
	s.WaitNotReady(kept, "AWSError", "not allowed to list")
	wantNoWrite(s, time.Time{})
	denial.Remove()
	wantAdopted(s, kept)
	wantField(s, kept, "spec.policies", `["`+policy+`"]`)
	suite.WantOnlyTagsAdded(s.T, s.AWS, time.Time{})

	orCreate := notes{"adoption-policy": "adopt-or-create"}
	enforced := apply(s, "iam/Role", "enforced", orCreate, "{name: enforced, assumeRolePolicyDocument: '"+trust+"'}")
	since := time.Now()
	s.WaitTerminal(enforced, "InvalidSpec", "not adopted", "spec.policies", policy, "write []")
	wantNoWrite(s, since)
	s.Patch(enforced, "spec: {policies: []}")
	spec := enforced.Field("spec")
	wantAdopted(s, enforced)
	wantField(s, enforced, "spec", spec)
	s.WantCalls(awsproxy.Match{Operation: "DetachRolePolicy", Contains: "enforced"}, 1)

	created := apply(s, "iam/Role", "created", orCreate, "{name: created, assumeRolePolicyDocument: '"+trust+"'}")
	s.WaitReady(created)
	s.WantCalls(awsproxy.Match{Operation: "CreateRole"}, 1)
	if created.Condition(adopted).Status != "" {
		t.Error("an object that created its role is marked as adopted")
	}
}

func TestAdoptOrCreateByID(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "ec2")
	made, err := ec2.NewFromConfig(s.AWS.Config).CreateVpc(t.Context(), &ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})
	s.Must(err)
	vpc := func(name, id string) suite.Object {
		annotations := notes{"adoption-policy": "adopt-or-create", "adoption-fields": notes{"vpcID": id}.String()}
		return apply(s, "ec2/VPC", name, annotations, "{cidrBlocks: [10.0.0.0/16]}")
	}
	found, absent := vpc("found", *made.Vpc.VpcId), vpc("absent", "vpc-0123456789abcdef0")
	wantAdopted(s, found)
	wantField(s, found, "status.vpcID", *made.Vpc.VpcId)
	s.WaitReady(absent)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: "CreateVpc"}, 1)
}

func TestOnlyOneOfTwoRivalsAdopts(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "iam")
	_, err := iam.NewFromConfig(s.AWS.Config).CreateGroup(t.Context(), &iam.CreateGroupInput{GroupName: new("untagged")})
	s.Must(err)
	a, b := apply(s, "iam/Group", "a", adopt(notes{"name": "untagged"}), ""), apply(s, "iam/Group", "b", adopt(notes{"name": "untagged"}), "")
	s.Start()
	s.Eventually(func() error {
		a, b = b, a
		s.Must(s.Refresh(a))
		return errorUnless(a.Condition(suite.Ready).Status == "True", "neither is Ready")
	})
	s.WaitTerminal(b, "NotOwned", s.Namespace+"/"+a.GetName())
	s.DeleteAndWait(b)
	wantNoWrite(s, time.Time{})
}

func TestAnotherClusterHandsOver(t *testing.T) {
	t.Parallel()
	old := suite.New(t, "sqs")
	first := apply(old, "sqs/Queue", "app", notes{"adoption-policy": "adopt-or-create"}, `{queueName: orders, visibilityTimeout: "45"}`)
	old.WaitReady(first)
	q := makeQueue(old, "orders", nil)
	oldOwner := world.ClusterID + "/" + old.Namespace + "/app"

	// A second controller with another id stands for the new cluster.
	s := old.AddNamespace()
	controller := s.AddController("sqs")
	controller.Flags["cluster-id"] = "new"
	s.Start()
	second := apply(s, "sqs/Queue", "app", nil, `{queueName: orders, visibilityTimeout: "60"}`)
	s.WaitTerminal(second, "NotOwned", prefix+"adoption-policy=adopt", prefix+"adopt-from="+oldOwner)
	s.Annotate(second, prefix+"adoption-policy", "adopt-or-create")
	s.Annotate(second, prefix+"adopt-from", "another/owner/altogether")
	s.WaitTerminal(second, "NotOwned", "in another cluster", prefix+"adopt-from="+oldOwner)
	q.wantTag(ownerTag, oldOwner)

	old.Must(old.Controller.Stop()) // Otherwise a pass that is under way could undo the new timeout once.
	s.Annotate(second, prefix+"adopt-from", oldOwner)
	wantAdopted(s, second)
	old.Controller.Flags["watch-namespace"] = old.Namespace
	old.Start()
	newOwner := "new/" + s.Namespace + "/app"
	old.WaitTerminal(first, "NotOwned", newOwner, "let go")
	old.Annotate(first, prefix+"adopt-from", newOwner)
	s.WantIdle()
	q.wantTimeout("60")

	s.Annotate(second, prefix+"deletion-policy", "delete")
	s.DeleteAndWait(second)
	since := time.Now()
	old.Consistently(func() error {
		wantNoWrite(old, since)
		return nil
	})
	old.WaitTerminal(first, "NotOwned", newOwner, "let go")
	old.DeleteAndWait(first)
	wantNoWrite(old, since)
}

func TestAdoptionSurvivesACrashAroundTheOwnerTag(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]func(func()) awsproxy.Effect{"before": awsproxy.Before, "after": awsproxy.After} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suite.New(t, "sqs")
			q := makeQueue(s, "orders", map[string]string{ownerTag: "old/team/app"})
			s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "TagQueue"}, Times: 1, Effect: effect(s.Controller.Kill)})
			annotations := adopt(notes{"queueURL": q.url})
			annotations["adopt-from"] = "old/team/app"
			o := apply(s, "sqs/Queue", "app", annotations, "")
			s.WaitKilled()
			s.Start()
			wantAdopted(s, o)
			wantField(s, o, "spec.visibilityTimeout", "45")
			suite.WantOnlyTagsAdded(s.T, s.AWS, time.Time{})
		})
	}
}

func TestReadOnlyObservesAndIsNoClaim(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	o := apply(s, "sqs/Queue", "app", notes{"read-only": "true"}, `{queueName: orders, visibilityTimeout: "60"}`)
	s.WaitNotReady(o, "NotFound", "never creates")
	q := makeQueue(s, "orders", nil)
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.visibilityTimeout")
	wantField(s, o, "status.observed.visibilityTimeout", "45")
	wantField(s, o, "status.queueURL", q.url)
	s.WantIdle()

	s.Annotate(o, prefix+"read-only", "false")
	s.WaitTerminal(o, "NotOwned")
	s.DeleteAndWait(o)
	wantNoWrite(s, time.Time{})
}

func TestAReadOnlyObjectIsReferredToAndThenAdopts(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "iam")
	made, err := iam.NewFromConfig(s.AWS.Config).CreateRole(t.Context(), &iam.CreateRoleInput{RoleName: new("shared"), AssumeRolePolicyDocument: new(trust)})
	s.Must(err)
	annotations := adopt(notes{"arn": *made.Role.Arn})
	annotations["read-only"] = "true"
	role := apply(s, "iam/Role", "role", annotations, "")
	s.WaitReady(role, apply(s, "iam/InstanceProfile", "profile", nil, "{name: profile, roleRef: {from: {name: role}}}"))
	s.WantCalls(awsproxy.Match{Operation: "AddRoleToInstanceProfile", Contains: "RoleName=shared"}, 1)
	s.WantCalls(awsproxy.Match{Operation: "TagRole"}, 0)
	wantField(s, role, "spec", "")

	s.Annotate(role, prefix+"read-only", "false")
	s.WaitFor(role, func() error { return errorUnless(role.Condition(adopted).Status == "True", "not adopted") })
	wantAdopted(s, role)
	wantField(s, role, "spec.name", "shared")
	if !strings.Contains(role.Field("spec.assumeRolePolicyDocument"), `"sts:AssumeRole"`) {
		t.Errorf("the trust policy is not readable JSON: %s", role.Field("spec"))
	}
}

func TestReadOnlyPausesAnOwner(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	o := apply(s, "sqs/Queue", "app", nil, `{queueName: orders, visibilityTimeout: "45"}`)
	s.WaitReady(o)
	q := makeQueue(s, "orders", nil)
	s.Patch(o, `{metadata: {annotations: {services.k8s.aws/read-only: "true"}}, spec: {visibilityTimeout: "60"}}`)
	s.WaitAdvisory(o, "spec.visibilityTimeout")
	q.wantTimeout("45")
	s.Annotate(o, prefix+"read-only", "false")
	s.WaitFor(o, func() error { return errorUnless(o.Condition(suite.Advisory).Status == "", "still read-only") })
	s.WaitReady(o)
	q.wantTimeout("60")
}
