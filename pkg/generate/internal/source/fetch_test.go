package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

const cloudwatchSDK = model.SDKModulePrefix + "cloudwatch"

// serveSDK has Go use an empty cache, and a proxy in which release v1.<i>.0 requires core[i] of a module that newModule pins at v1.0.0.
func serveSDK(t *testing.T, core ...string) {
	t.Helper()
	proxy, source := t.TempDir(), t.TempDir()
	write := func(name, text string) {
		t.Helper()
		check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		check(t, os.WriteFile(name, []byte(text), 0o644))
	}
	dir, list := filepath.Join(proxy, cloudwatchSDK, "@v"), ""
	for i, required := range core {
		version := fmt.Sprintf("v1.%d.0", i)
		goMod := fmt.Sprintf("module %s\ngo 1.26.0\nrequire %s %s\n", cloudwatchSDK, modelsModule, required)
		write(filepath.Join(source, "go.mod"), goMod)
		write(filepath.Join(source, "api.go"), "package cloudwatch\n")
		var archive strings.Builder
		check(t, zip.CreateFromDir(&archive, module.Version{Path: cloudwatchSDK, Version: version}, source))
		write(filepath.Join(dir, version+".zip"), archive.String())
		write(filepath.Join(dir, version+".mod"), goMod)
		write(filepath.Join(dir, version+".info"), fmt.Sprintf(`{"Version": %q}`, version))
		list += version + "\n"
	}
	write(filepath.Join(dir, "list"), list)
	t.Setenv("GOPROXY", "file://"+proxy)
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fetch returns the version of the SDK that Fetch pins, and what it reports.
func fetch(t *testing.T, root string) (version, progress string) {
	t.Helper()
	var report strings.Builder
	check(t, Fetch(t.Context(), root, "CLOUD WATCH", "", &report))
	mod, err := enclosingModule(root)
	check(t, err)
	return mod.version(cloudwatchSDK), report.String()
}

func TestFetchPinsTheNewestSDKThatFits(t *testing.T) {
	online, offline := newModule(t), newModule(t)
	serveSDK(t, "v0.8.0", "v0.9.0", "v1.0.0", "v1.0.0", "v1.0.1", "v1.1.0", "v1.2.0")
	if version, progress := fetch(t, online); version != "v1.3.0" || progress != "Downloading "+cloudwatchSDK+" v1.3.0\n" {
		t.Errorf("got %s and %q", version, progress)
	}
	t.Setenv("GOPROXY", "off")
	if version, progress := fetch(t, offline); version != "v1.3.0" || progress != "" {
		t.Errorf("offline: got %s and %q", version, progress)
	}
}

func TestFetchTakesTheOldestSDKIfNoneFits(t *testing.T) {
	root := newModule(t)
	serveSDK(t, "v1.1.0", "v1.2.0")
	if version, _ := fetch(t, root); version != "v1.0.0" {
		t.Errorf("got %s", version)
	}
}

func TestFetchErrors(t *testing.T) {
	root := newModule(t)
	t.Setenv("GOMODCACHE", t.TempDir())
	for service, want := range map[string]string{
		"monitoring": "looking for the SDK of cloudwatch",
		"Cloud Wach": `unknown service "Cloud Wach"; did you mean "cloudwatch"?`,
		"-sfn":       "is not a service name",
	} {
		if err := Fetch(t.Context(), root, service, "", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", service, err, want)
		}
	}
}
