package shipped_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
	"github.com/ackord/ackord/services"
)

func TestCombineInAHostWritesOnlyMainAndChart(t *testing.T) {
	t.Chdir(toys.Module(t))
	options := generate.CombineOptions{Services: []string{"sqs", "ECR"}, Output: "both", Shipped: services.Files}
	if _, err := generate.Combine(t.Context(), options); err == nil || !strings.Contains(err.Error(), "run `ack-generate all ecr` first") {
		t.Fatalf("got %v", err)
	}
	for _, service := range []string{"sqs", "ecr"} {
		gentest.Write(t, "services/"+service+"/generator.yaml", configOf(t, service))
		gentest.Run(t, generate.Options{Service: service, Shipped: services.Files, Controller: true})
	}
	_, err := generate.Combine(t.Context(), options)
	must(t, err)
	files := gentest.Snapshot(t, "both")
	for name := range files {
		if top, _, _ := strings.Cut(name, "/"); top != "." && top != "cmd" && top != "helm" {
			t.Errorf("wrote %s", name)
		}
	}
	if main := files["cmd/controller/main.go"]; !strings.Contains(main, `"example.com/shop/services/ecr/pkg/resource"`) {
		t.Errorf("the main:\n%s", main)
	}
	if crds := gentest.ReadCRDs(t, "both"); crds["Queue"].Root == nil || crds["Repository"].Root == nil || crds["FieldExport"].Root == nil {
		t.Error("a CRD is missing")
	}

	for want, options := range map[string]generate.CombineOptions{
		"name two or more services":           {Services: []string{"sqs", "SQS"}, Output: "other"},
		"name a folder":                       {Services: options.Services},
		"holds the controller of one service": {Services: options.Services, Output: "services/sqs"},
		"is the root of a checkout":           {Services: []string{"sqs"}, Output: toys.Checkout()},
	} {
		if _, err := generate.Combine(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
