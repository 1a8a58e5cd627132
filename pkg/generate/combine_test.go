package generate_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestCombineInAHostWritesOnlyMainAndChart(t *testing.T) {
	t.Chdir(toys.Module(t))
	options := generate.CombineOptions{Services: []string{"sqs", "ECR"}, Output: "both"}
	if _, err := generate.Combine(t.Context(), options); err == nil || !strings.Contains(err.Error(), "run `ack-generate all ecr` first") {
		t.Fatalf("got %v", err)
	}
	for _, service := range []string{"sqs", "ecr"} {
		config := filepath.Join(toys.Checkout(), "services", service)
		write(t, "services/"+service+"/generator.yaml", snapshot(t, config)["generator.yaml"])
		run(t, generate.Options{Service: service, Controller: true})
	}
	_, err := generate.Combine(t.Context(), options)
	must(t, err)
	files := snapshot(t, "both")
	for name := range files {
		if top, _, _ := strings.Cut(name, "/"); top != "." && top != "cmd" && top != "helm" {
			t.Errorf("wrote %s", name)
		}
	}
	if main := files["cmd/controller/main.go"]; !strings.Contains(main, `"example.com/shop/services/ecr/pkg/resource"`) {
		t.Errorf("the main:\n%s", main)
	}
	if crds := readCRDs(t, "both"); crds["Queue"].root == nil || crds["Repository"].root == nil || crds["FieldExport"].root == nil {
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
