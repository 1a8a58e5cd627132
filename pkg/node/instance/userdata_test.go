package instance

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

func TestUserDataWritesTheSettingsAndRunsTheProfilesScriptUnchanged(t *testing.T) {
	dir, want := t.TempDir(), protocol.DeriveKeys([]byte("root"), "uid").Bootstrap("uid", 1, "o'$(user)")
	script, err := UserData(want, "#!/bin/sh\ncat <<'END'\n$HOME `id` %s\nEND")
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("sh", "-c", strings.ReplaceAll(string(script), "/etc/ackord", dir)).CombinedOutput()
	if err != nil || string(output) != "$HOME `id` %s\n" {
		t.Errorf("%q, %v", output, err)
	}
	settings, _ := os.ReadFile(dir + "/agent.json")
	if got, err := protocol.ParseBootstrap(settings); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestTheManualsS3RecipeInstallsTheBakedServiceOnlyWithTheRightChecksum(t *testing.T) {
	if _, err := exec.LookPath("sha256sum"); err != nil {
		t.Skip("the recipe is for Linux")
	}
	page, err := os.ReadFile("../../../docs/node-agent.md")
	if err != nil {
		t.Fatal(err)
	}
	var recipe map[string]string
	if err := yaml.Unmarshal(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)[1], &recipe); err != nil {
		t.Fatal(err)
	}
	const tools = `aws() { printf "$FETCHED" >"$4"; }; systemctl() { echo "systemctl $*"; }` + "\n"
	for fetched, starts := range map[string]bool{"agent": true, "damaged": false} {
		dir := t.TempDir()
		script := strings.NewReplacer("/usr/local/bin", dir, "/etc/systemd/system", dir,
			"PUT-THE-CHECKSUM-HERE", fmt.Sprintf("%x", sha256.Sum256([]byte("agent")))).Replace(recipe["userData"])
		output, err := exec.Command("sh", "-c", "FETCHED="+fetched+"; "+tools+script).CombinedOutput()
		if (err == nil) != starts || strings.Contains(string(output), "systemctl enable --now ackord-agent") != starts {
			t.Errorf("%s: %s, %v", fetched, output, err)
		}
		written, _ := os.ReadFile(dir + "/ackord-agent.service")
		unit := strings.ReplaceAll(string(written), dir, "/usr/local/bin")
		if starts && (!strings.Contains(unit, "OOMPolicy=continue") || !strings.Contains(string(page), unit)) {
			t.Errorf("the unit is not the baked one, or ends with any process that runs out of memory:\n%s", unit)
		}
	}
}
