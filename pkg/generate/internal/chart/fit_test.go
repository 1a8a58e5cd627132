package chart

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAChartThatHelmCannotStoreGetsASubchart(t *testing.T) {
	const crd = "crds/boards.yaml"
	files, err := RenderCombined("both", []Input{games, toys})
	must(t, err)
	files[crd] = []byte("kind: CustomResourceDefinition\n")
	small, err := FitRelease(files)
	if diff := cmp.Diff(files, small); err != nil || diff != "" {
		t.Fatalf("a small chart has changed: %v\n%s", err, diff)
	}

	for len(files[crd]) < 1<<20 {
		files[crd] = append(files[crd], "# "+rand.Text()+"\n"...)
	}
	fitted, err := FitRelease(files)
	must(t, err)
	if fitted[crd] != nil || fitted["charts/services/"+crd] == nil {
		t.Error("the CRD has not moved")
	}
	const values = "aws: {region: us-west-2}\nservices: {games: {values: {enableCARM: false}}}"
	want, err := helmOn(t, files, values, "template", "ack")
	must(t, err)
	got, err := helmOn(t, fitted, values, "template", "ack")
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("it renders something else: %v\n%s", err, diff)
	}
	got, err = helmOn(t, fitted, values, "template", "ack", "--include-crds")
	if err != nil || !strings.Contains(got, "kind: CustomResourceDefinition") {
		t.Errorf("Helm would not install the CRD: %v", err)
	}
	if out, err := helmOn(t, fitted, values, "lint", "--strict"); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
