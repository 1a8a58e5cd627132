package instance

import (
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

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
