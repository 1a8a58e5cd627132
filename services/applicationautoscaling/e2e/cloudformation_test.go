package applicationautoscaling_test

import (
	"testing"

	"github.com/ackord/ackord/services/applicationautoscaling/pkg/resource"
	"github.com/ackord/ackord/test/harness/cloudformation"
)

func TestKindsAgreeWithCloudFormation(t *testing.T) {
	cloudformation.Compare(t, resource.Service(), "..")
}
