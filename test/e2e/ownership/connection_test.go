package ownership_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestConnectionDetailsFollowARenameAtOnce(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["reconcile-default-resync-seconds"], s.Controller.Flags["terminal-retry-period"] = "3600", "1h"
	s.Start()
	const spec = "queueName: jobs, connection: {configMap: jobs}"
	first := ready(s, "sqs/Queue", "first", spec)
	second := s.Apply(manifest("sqs/Queue", "second", spec))
	s.DeleteAndWait(first)
	s.WaitReady(second)
	s.Eventually(func() error {
		details := s.Kubectl("get", "configmap", "jobs", "--ignore-not-found", "-o", "yaml")
		if !strings.Contains(details, "/second") || !strings.Contains(details, second.Field("status.queueURL")) {
			return fmt.Errorf("the details are %q", details)
		}
		return nil
	})
}
