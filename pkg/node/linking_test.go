package node_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyTheNodeLinksVirtualKubelet(t *testing.T) {
	const module = "github.com/ackord/ackord"
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`,
		module+"/cmd/...", module+"/services/.../cmd/...")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	linked := map[string]bool{}
	for line := range strings.Lines(string(output)) {
		program, dependencies, _ := strings.Cut(line, " ")
		linked[program] = strings.Contains(dependencies, "github.com/virtual-kubelet/")
	}
	const node, controller = module + "/cmd/ackord-node", module + "/services/ec2/cmd/controller"
	if _, listed := linked[controller]; !listed {
		t.Fatalf("go list did not name %s", controller)
	}
	for program, got := range linked {
		if want := program == node; got != want {
			t.Errorf("%s links virtual-kubelet: %t, want %t", program, got, want)
		}
	}
}
