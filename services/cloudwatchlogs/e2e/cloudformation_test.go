package cloudwatchlogs_test

import (
	"testing"

	"github.com/ackord/ackord/services/cloudwatchlogs/pkg/resource"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}
