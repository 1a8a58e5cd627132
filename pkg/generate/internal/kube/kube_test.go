package kube

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"go/format"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/kube/crdcheck"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const crdFile = "example.services.k8s.aws_widgets.yaml"

// widget returns the test package, after replacing old and new pairs of text.
func widget(t *testing.T, oldNew ...string) map[string][]byte {
	t.Helper()
	text, err := os.ReadFile("testdata/types.go")
	if err != nil {
		t.Fatal(err)
	}
	return map[string][]byte{"types.go": []byte(strings.NewReplacer(oldNew...).Replace(string(text)))}
}

func golden(t *testing.T, name string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile("testdata/"+name, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestGenerate(t *testing.T) {
	t.Parallel()
	result, err := NewGenerator(".").Generate(t.Context(), widget(t))
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "zz_generated.deepcopy.go", result.DeepCopy)
	golden(t, crdFile, result.CRDs[crdFile])
	if len(result.CRDs) != 1 {
		t.Errorf("%d CRDs, want 1", len(result.CRDs))
	}
	if formatted, err := format.Source(result.DeepCopy); err != nil || !bytes.Equal(formatted, result.DeepCopy) {
		t.Errorf("the deepcopy file is not formatted: %v", err)
	}
	if err := crdcheck.Validate(result.CRDs[crdFile]); err != nil {
		t.Error(err)
	}
}

func TestEarlierPackagesLeaveNoTrace(t *testing.T) {
	t.Parallel()
	generator := NewGenerator(".")
	if _, err := generator.Generate(t.Context(), widget(t, "Widget", "Gadget", "*int64", "*string")); err != nil {
		t.Fatal(err)
	}
	loaded := generator.stub
	for _, broken := range [][]string{{"*int64", "*Absent"}, {"type Part struct", "type Part struct struct"}} {
		if _, err := generator.Generate(t.Context(), widget(t, broken...)); err == nil {
			t.Fatalf("no error with %q", broken[1])
		}
	}
	result, err := generator.Generate(t.Context(), widget(t))
	if err != nil || len(result.CRDs) != 1 || generator.stub != loaded {
		t.Fatalf("%d CRDs, error %v, imports kept: %t", len(result.CRDs), err, generator.stub == loaded)
	}
	golden(t, "zz_generated.deepcopy.go", result.DeepCopy)
	golden(t, crdFile, result.CRDs[crdFile])
}

func TestBadSources(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ old, new, want string }{
		"syntax":         {"type Part struct", "type Part struct struct", "types.go:29"},
		"unknown type":   {"*int64", "*Absent", "Absent"},
		"unknown import": {"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1", "github.com/ackord/ackord/absent", "ackord/absent"},
		"no JSON tag":    {"`json:\"size,omitempty\"`", "", "types.go:30"},
		"bad marker":     {"// Name is fixed.", "// +kubebuilder:validation:MaxLength=long", "types.go:19"},
		"no group":       {"+groupName", "", "+groupName"},
		"no deepcopy":    {"+kubebuilder:object:", "", "+kubebuilder:object:generate"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := NewGenerator(".").Generate(t.Context(), widget(t, c.old, c.new))
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error = %v, want %q", err, c.want)
			}
		})
	}
}

func TestOutsideAModule(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if _, err := NewGenerator(dir).Generate(t.Context(), widget(t)); err == nil || !strings.Contains(err.Error(), "go.mod") {
		t.Errorf("error = %v, want one about go.mod", err)
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("the folder holds %v: %v", entries, err)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewGenerator(".").Generate(ctx, widget(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}
