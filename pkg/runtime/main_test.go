package runtime

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var toys = parts.Service{Name: "toys", Kinds: []*parts.Kind{{Name: "Widget", Plural: "widgets"}}}

func TestCommandsThatEndAtOnce(t *testing.T) {
	t.Setenv("AWS_REGION", "")
	for _, tc := range []struct {
		arg            string
		code           int
		stdout, stderr string
	}{
		{"--version", 0, "toys-controller " + version.String() + "\n", ""},
		{"--help", 0, "--aws-region", ""},
		{"--nonsense", 2, "", "unknown flag: --nonsense"},
		{"--reconcile-resources=Wigdet", 2, "", `did you mean "Widget"`},
	} {
		var stdout, stderr strings.Builder
		code := run(t.Context(), []parts.Service{toys}, []string{tc.arg}, &stdout, &stderr)
		if code != tc.code || !strings.Contains(stdout.String(), tc.stdout) || !strings.Contains(stderr.String(), tc.stderr) {
			t.Errorf("%s: code %d, stdout %q, stderr %q", tc.arg, code, &stdout, &stderr)
		}
	}
}

// watchedLog calls seen when a line holds the text.
type watchedLog struct {
	text string
	seen func()

	mu    sync.Mutex
	lines []string
}

func (w *watchedLog) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lines = append(w.lines, string(line))
	if strings.Contains(string(line), w.text) {
		w.seen()
	}
	return len(line), nil
}

func TestWaitsForTheAPIServerUntilStopped(t *testing.T) {
	unavailable := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "still starting", http.StatusServiceUnavailable)
	}))
	defer unavailable.Close()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	err := os.WriteFile(kubeconfig, []byte(`{"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}],
		"clusters": [{"name": "c", "cluster": {"server": "`+unavailable.URL+`"}}]}`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"KUBECONFIG": kubeconfig, "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_MAX_ATTEMPTS": "1", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_PROFILE": "",
	} {
		t.Setenv(name, value)
	}

	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	log := &watchedLog{text: "the Kubernetes API server", seen: stop}
	code := run(ctx, []parts.Service{toys}, []string{"--aws-region=us-west-2", "--healthz-addr=0", "--metrics-addr=0",
		"--allow-unsafe-aws-endpoint-urls", "--aws-identity-endpoint-url=" + unavailable.URL}, nil, log)

	log.mu.Lock()
	defer log.mu.Unlock()
	if all := strings.Join(log.lines, ""); code != 0 || !strings.Contains(all, `"msg":"Waiting","for":"the Kubernetes API server`) {
		t.Errorf("code %d, log:\n%s", code, all)
	}
	for _, line := range log.lines {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestLogLevels(t *testing.T) {
	for level, want := range map[string]string{"debug": "DEBUG INFO ERROR", "info": "INFO ERROR", "warn": "ERROR", "error": "ERROR"} {
		var out strings.Builder
		log := newLogger(&out, level, true)
		log.V(2).Info("deeper")
		log.V(1).Info("detail")
		log.Info("news")
		log.Error(nil, "trouble")
		var got []string
		for line := range strings.Lines(out.String()) {
			got = append(got, strings.TrimPrefix(strings.Fields(line)[1], "level="))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("--log-level=%s wrote %v, want %s", level, got, want)
		}
	}
}
