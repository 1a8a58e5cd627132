package function

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
)

func TestPhase(t *testing.T) {
	for _, test := range []struct {
		function types.FunctionConfiguration
		want     string
	}{
		{types.FunctionConfiguration{State: "Active", LastUpdateStatus: "Successful"}, "Active"},
		{types.FunctionConfiguration{State: "Active", LastUpdateStatus: "InProgress"}, "Updating"},
		{types.FunctionConfiguration{State: "Active", LastUpdateStatus: "Failed"}, "UpdateFailed"},
		{types.FunctionConfiguration{State: "Pending", LastUpdateStatus: "Failed"}, "Pending"},
		{types.FunctionConfiguration{State: "Failed", LastUpdateStatus: "Failed"}, "Failed"},
		{types.FunctionConfiguration{State: "Failed", LastUpdateStatus: "InProgress"}, "Updating"},
		{types.FunctionConfiguration{State: "Inactive", StateReasonCode: "Idle"}, "Idle"},
		{types.FunctionConfiguration{State: "Inactive", StateReasonCode: "ImageDeleted"}, "Inactive"},
	} {
		c := &call{Status: &api.FunctionStatus{}}
		if err := observePhase(c, &test.function); err != nil || *c.Status.Phase != test.want {
			t.Errorf("%s after an update that is %q gives %s, want %s: %v", test.function.State, test.function.LastUpdateStatus, *c.Status.Phase, test.want, err)
		}
	}
}
