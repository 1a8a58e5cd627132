package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestWithNoConfigEachFieldIsUpdatableOrImmutable(t *testing.T) {
	got := map[string]string{}
	for _, p := range resolvetest.KindOf(t, toys.Model(t), "", "CacheSecurityGroup").Policies {
		var flags []string
		for flag, set := range map[string]bool{"identity": p.Identity, "immutable": p.Immutable, "writeOnly": p.WriteOnly, "sensitive": p.Sensitive} {
			if set {
				flags = append(flags, flag)
			}
		}
		slices.Sort(flags)
		got[p.Path] = strings.Join(flags, " ")
	}
	if diff := cmp.Diff(map[string]string{
		"spec.identifier": "identity", "spec.dbInstanceIdentifier": "immutable", "spec.kmsKeyID": "immutable",
		"spec.maxIdleConnectionsPercent": "", "spec.roleARNs": "", "spec.password": "sensitive writeOnly", "spec.vpcSecurityGroupIDs": "",
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestKindThatCannotBeInferredIsLeftOutWithTheReason(t *testing.T) {
	resolved, err := resolvetest.Resolve(toys.Model(t), "")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(resolved.Skipped); !strings.Contains(got, "PresignedURL: ") || !strings.Contains(got, "there is no DescribePresignedUrl or") {
		t.Errorf("got %s", got)
	}
}

func TestErrorAboutAnotherThingIsNotAbsence(t *testing.T) {
	service := toys.Model(t)
	service.Operations["GetDeployment"].Errors = []model.Error{{Name: "KeyNotFoundFault"}}
	service.Operations["DeleteDeployment"].Errors = []model.Error{{Name: "NotFoundException"}}
	const text = "kinds: {Deployment: {immutable: [spec.description]}}"
	if got := resolvetest.KindOf(t, service, text, "Deployment").Read.NotFound; !slices.Equal(got, []string{"NotFoundException"}) {
		t.Errorf("got %q, want the delete's error", got)
	}
	service.Operations["DeleteDeployment"].Errors = service.Operations["GetDeployment"].Errors
	_, err := resolvetest.Resolve(service, text)
	if err == nil || !strings.Contains(err.Error(), "no error of GetDeployment is known to mean that the resource is missing") {
		t.Errorf("got %v", err)
	}
}

func TestSensitiveMemberStaysOutOfStatus(t *testing.T) {
	service := toys.Model(t)
	if resolvetest.KindOf(t, service, "", "API").Status.Field("health") == nil {
		t.Fatal("status has no health")
	}
	service.Shapes["ApiStatus"].Member("Deployment").Sensitive = true
	if resolvetest.KindOf(t, service, "", "API").Status.Field("health") != nil {
		t.Error("status holds a sensitive member")
	}
}

func TestAPIWithoutErrorsIsSearchedByOwnerTag(t *testing.T) {
	service := toys.Model(t)
	service.Errors = nil
	service.Operations["DescribeNets"].Input.Member("Filters").Doc = "The filters are: tag:<key>."
	find := resolvetest.KindOf(t, service, "kinds: {Net: {immutable: [spec.cidrBlock], tags: {add: CreateTags, remove: DeleteTags}}}", "Net").Find
	if find == nil || len(find.Filters) != 1 || find.Filters[0].Name != "tag:services.k8s.aws:owner" || len(find.Inputs) > 0 {
		t.Errorf("got %+v", find)
	}
}

func TestKindMayBeNamedLikeASuffix(t *testing.T) {
	const text = "kinds: {API: {immutable: [spec.peers]}, Status: {noun: Deployment, immutable: [spec.description]}}"
	if kind := resolvetest.KindOf(t, toys.Model(t), text, "Status"); kind.Status.Name != "StatusStatus" {
		t.Errorf("got %s", kind.Status.Name)
	}
}

func TestPartMayReadTheWholeOutput(t *testing.T) {
	text := strings.Replace(toys.Config(t), "- read: GetBinUsage", "- read: {operation: GetBinUsage, resource: .}", 1)
	for _, update := range resolvetest.KindOf(t, toys.Model(t), text, "Bin").Updates {
		if update.Name == "status" && update.Read.Resource == nil && len(update.Read.Outputs) == 1 {
			return
		}
	}
	t.Error("no read fills status from the output itself")
}
