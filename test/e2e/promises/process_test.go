package promises_test

import (
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

// wantWaiting requires a controller that is alive but not ready, and whose log matches a pattern.
func (f fixture) wantWaiting(pattern string) {
	f.T.Helper()
	f.Must(f.Controller.WaitFor(f.T.Context(), "/healthz"))
	f.Eventually(func() error {
		if !regexp.MustCompile(pattern).MatchString(f.Controller.Logs()) {
			return fmt.Errorf("nothing in the log matches %s", pattern)
		}
		return nil
	})
	f.Consistently(func() error {
		if !f.Controller.Running() || process.AnswersOK(f.T.Context(), f.Controller.HealthURL()+"/readyz") {
			return errors.New("want a controller that runs and is not ready")
		}
		return nil
	})
}

func TestStartsBeforeTheAPIServerAndItsRBAC(t *testing.T) {
	t.Parallel()
	f := queue.in(suite.PrepareAlone(t, queue.service))
	f.Must(f.World.InstallCRDs(f.service))
	f.Controller.Kube.SetDown(true)
	f.Must(f.Controller.Launch())
	f.wantWaiting(`(?i)waiting`)

	f.Controller.Kube.SetDown(false)
	f.wantWaiting(`(?i)forbidden`)

	f.Must(f.World.InstallChart(t.Context(), f.service))
	f.ready("app")
}

func TestStartsBeforeItsCRDsAndRetainsWhenTheyAreDeleted(t *testing.T) {
	t.Parallel()
	f := queue.in(suite.PrepareAlone(t, queue.service))
	f.Must(f.World.InstallChart(t.Context(), f.service))
	f.Must(f.Controller.Launch())
	f.wantWaiting(`(?i)waiting.*CRD`)

	f.Must(f.World.InstallCRDs(f.service))
	f.ready("kept")
	f.Annotate(f.ready("deleted"), deletionPolicy, "delete")

	f.Kubectl("delete", "crd", "--timeout=90s", f.plural+"."+f.group())
	f.resource("kept")
	f.wantAbsent("deleted")
}

func TestOnlyTheLeaderReconciles(t *testing.T) {
	f := queue.prepare(t)
	elect := func(c *world.Controller) {
		c.Flags["enable-leader-election"] = "true"
		c.Flags["leader-election-id"] = "ack-" + f.service + ".services.k8s.aws"
		c.Flags["leader-election-namespace"] = world.SystemNamespace
	}
	elect(f.Controller)
	o := f.ready("app")

	standby := f.AddController(f.service)
	elect(standby)
	standby.Env["AWS_ACCESS_KEY_ID"] = "standby"
	f.Must(standby.Launch())
	f.Must(standby.WaitFor(t.Context(), "/healthz"))
	f.Consistently(func() error {
		for _, call := range f.AWS.Calls(awsproxy.Match{Service: f.service}) {
			if call.AccessKey == "standby" {
				return fmt.Errorf("the standby called %s", call)
			}
		}
		return nil
	})

	f.Must(f.Controller.Stop())
	f.apply("app", f.customSetting())
	f.WaitReady(o)
	f.wantSetting("app", f.custom)
}

func TestMetricsCountCallsAndErrors(t *testing.T) {
	f := queue.prepare(t)
	f.AWS.Add(awsproxy.Rule{Match: f.create, Times: 1, Effect: invalidValue})
	f.ready("app")

	response, err := http.Get(f.Controller.MetricsURL())
	f.Must(err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	f.Must(err)
	for name, count := range map[string]string{"ack_outbound_api_requests_total": "2", "ack_outbound_api_requests_error_total": "1"} {
		if !regexp.MustCompile(`(?m)^` + name + `\{.*"CreateQueue".*\} ` + count + `$`).Match(metrics) {
			t.Errorf("want %s at %s for CreateQueue, got:\n%s", name, count, regexp.MustCompile(`(?m)^ack_.*\n`).FindAll(metrics, -1))
		}
	}
}

func TestTheUserAgentNamesTheProductAndVersion(t *testing.T) {
	f := queue.prepare(t)
	f.ready("app")
	for _, call := range f.AWS.Calls(awsproxy.Match{}) {
		if !strings.Contains(strings.ToLower(call.UserAgent), "ackord") || !strings.Contains(call.UserAgent, world.Version) {
			t.Fatalf("%s has the user agent %q", call.Operation, call.UserAgent)
		}
	}
}

func TestAWSCABundleIsTrusted(t *testing.T) {
	f := queue.prepare(t)
	secure := httptest.NewTLSServer(f.AWS.Proxy)
	defer secure.Close()
	bundle := filepath.Join(t.TempDir(), "ca.pem")
	f.Must(os.WriteFile(bundle, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600))

	f.Controller.Env["AWS_CA_BUNDLE"] = bundle
	f.Controller.Flags["aws-endpoint-url"] = secure.URL
	f.Controller.Flags["aws-identity-endpoint-url"] = secure.URL
	f.ready("app")
	f.wantOwned("app")
}
