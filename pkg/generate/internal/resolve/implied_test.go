package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// These rules need shapes that the tiny model lacks.
const instanceConfig = `
notFound: [Invalid<noun>ID.NotFound]
inferImmutable: true
kinds:
  Instance:
    identity: [status.instanceID]
    create: {operation: RunInstances, resource: "Instances[]", before: launchOne}
    read: {resource: "Reservations[0].Instances[]"}
    delete: TerminateInstances
    omit: [OMITTED]
    immutable: [spec.cpuOptions.amdSevSnp]
    updates:
      - {step: [spec.disableAPIStop], read: DescribeInstanceAttribute, write: ModifyInstanceAttribute}
      - {step: [spec.cpuOptions], write: ModifyInstanceCpuOptions}
`

func TestWhatTheModelImplies(t *testing.T) {
	sources, err := source.Locate(t.Context(), toys.Checkout(), "ec2", "")
	if err != nil {
		t.Fatal(err)
	}
	service, err := model.Load(sources)
	if err != nil {
		t.Fatal(err)
	}
	keeping := func(members ...string) string {
		var omitted []string
		for _, member := range service.Operations["RunInstances"].Input.Members {
			if !slices.Contains(append(members, "CpuOptions", "DisableApiStop", "TagSpecifications", "ClientToken"), member.Name) {
				omitted = append(omitted, member.Name)
			}
		}
		return strings.Replace(instanceConfig, "OMITTED", strings.Join(omitted, ", "), 1)
	}
	resolved, err := resolvetest.Resolve(service, keeping("InstanceMarketOptions"))
	if err != nil {
		t.Fatal(err)
	}
	kind := resolved.Kinds[0]
	market := kind.Policies[slices.IndexFunc(kind.Policies, func(p *bind.Policy) bool { return p.Path == "spec.instanceMarketOptions" })]
	if !market.Immutable || !market.WriteOnly {
		t.Errorf("a field that is neither changed nor reported has the policy %+v", market)
	}
	if !slices.Equal(kind.Read.NotFound, []string{"InvalidInstanceID.NotFound"}) {
		t.Errorf("the read's codes are %q", kind.Read.NotFound)
	}
	if !slices.ContainsFunc(kind.Updates[0].Read.Inputs, func(m bind.Mapping) bool { return slices.Equal(m.Place.Texts, []string{"disableApiStop"}) }) {
		t.Error("the read does not ask for its attribute")
	}
	if !slices.ContainsFunc(kind.Updates[1].Write.Inputs, func(m bind.Mapping) bool { return m.Place.Path() == "spec.cpuOptions.coreCount" }) {
		t.Error("the object's fields are not sent")
	}

	for want, text := range map[string]string{
		"no operation updates spec.instanceType":    keeping("InstanceType"),
		"no read returns spec.ipv6Addresses":        strings.Replace(keeping("Ipv6Addresses"), "immutable: [", "immutable: [spec.ipv6Addresses, ", 1),
		"has no member for spec.cpuOptions; map it": strings.Replace(keeping(), "immutable: [spec.cpuOptions.amdSevSnp]", "", 1),
	} {
		if _, err := resolvetest.Resolve(service, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
