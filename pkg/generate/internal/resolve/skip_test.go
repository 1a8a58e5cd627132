package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestTripleHasCreateDeleteAndARead(t *testing.T) {
	service := toys.Model(t)
	if got := naming.Triples(service); !slices.Contains(got, "Deployment") || slices.Contains(got, "PresignedUrl") {
		t.Errorf("got %q", got)
	}
	delete(service.Operations, "DeleteDeployment")
	if slices.Contains(naming.Triples(service), "Deployment") {
		t.Error("a noun with no delete counts")
	}
}

func TestConfigOfASkipBringsItsKindInBesideTheOthers(t *testing.T) {
	service := toys.Model(t)
	service.Operations["GetDeployment"].Errors, service.Operations["DeleteDeployment"].Errors = nil, nil
	service.Errors = nil
	before, err := resolvetest.Resolve(service, "")
	if err != nil || len(before.Skipped) < 2 {
		t.Fatal(before.Skipped, err)
	}
	for _, skip := range before.Skipped {
		after, err := resolvetest.Resolve(service, skip.Config)
		if err != nil || len(after.Kinds) != len(before.Kinds)+1 || len(after.Skipped) != len(before.Skipped)-1 {
			t.Errorf("%s: %v, with\n%s", skip.Noun, err, skip.Config)
		}
	}
}

func TestSkipsAreReturnedWhenNoKindResults(t *testing.T) {
	service := toys.Model(t)
	for name := range service.Operations {
		if name != "CreateDeployment" {
			delete(service.Operations, name)
		}
	}
	resolved, err := resolvetest.Resolve(service, "")
	if err == nil || len(resolved.Skipped) != 1 || resolved.Skipped[0].Noun != "Deployment" {
		t.Errorf("got %v, %v", resolved, err)
	}
}

func TestFindingsCoverEachTopic(t *testing.T) {
	var got []string
	resolved, err := resolvetest.Resolve(toys.Model(t), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range resolved.Findings(resolvetest.KindIn(t, resolved, "Deployment")) {
		if got = append(got, finding.Topic+": "+finding.Result); finding.Why == "" {
			t.Errorf("%s has no reason", finding.Topic)
		}
	}
	want := []string{
		"identity: spec.apiID, status.deploymentID", "create: CreateDeployment", "read: GetDeployment", "delete: DeleteDeployment",
		"not-found: NotFoundException", "update: none", "tags: none", "ready states: status.deploymentStatus: ACTIVE",
		"data: unrecoverable: deleting the object waits for force-delete; if the resource vanishes, the object is Lost",
		"protects: every field: one that is removed from spec keeps AWS's value",
		"find: none",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestListingAKindKeepsWhatWasInferredBeyondDoubt(t *testing.T) {
	service := toys.Sketch(`
		Box{BoxId}
		CreateBox() -> BoxId
		DescribeBoxes(Offset:int) -> Boxes:[]Box
		ListBoxes() -> Boxes:[]Box ! ThrottlingException
		DeleteBox(BoxId*)`)
	for _, text := range []string{"", "{infer: true, kinds: {Box: {doc: A box.}}}"} {
		if got := resolvetest.KindOf(t, service, text, "Box").Read.Operation.Name; got != "ListBoxes" {
			t.Errorf("with %q, the read is %s", text, got)
		}
	}
}

func TestAcceptedDoubtStaysInSight(t *testing.T) {
	service := toys.Sketch(`
		CreateBox() -> BoxId
		GetBox(BoxId*) -> State:PENDING|PACKED|FAILED|DELETED ! NotFoundException
		DeleteBox(BoxId*)`)
	resolved, err := resolvetest.Resolve(service, "{infer: true, kinds: {Box: {doc: A box.}}}")
	if err != nil {
		t.Fatal(err)
	}
	got := account(resolved)
	for _, want := range []string{"doubt: status.state can say that it is deleted", "ready states: status.state: PACKED\n", "failed [FAILED], deleting [], gone [DELETED]"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q of\n%s", want, got)
		}
	}
}
