package options

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// The chart's tests check that Helm renders exactly these arguments from every-value.yaml.
const chartArguments = "../../../generate/internal/chart/testdata/every-value.args"

func TestArgumentsFromTheChart(t *testing.T) {
	content, err := os.ReadFile(chartArguments)
	if err != nil {
		t.Fatal(err)
	}
	// The kubelet reads $$ as $.
	args := strings.Split(strings.ReplaceAll(strings.TrimSpace(string(content)), "$$", "$"), "\n")
	o, err := Parse(args, []string{"Widget", "Gadget"})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"list=a,b", `said="hi": $(HOME) $$ #1`, "ns=%K8S_NAMESPACE%"}; !slices.Equal(o.ResourceTags, want) {
		t.Errorf("tags = %q", o.ResourceTags)
	}
	if o.ClusterID != "012345" || o.Resync("Gadget") != 5*time.Second || o.Workers("Widget") != 3 || !o.LeaderElection {
		t.Errorf("options: %+v", o)
	}
}
