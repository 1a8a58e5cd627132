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

func TestDigests(t *testing.T) {
	const inBase64, hexadecimal = "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
	for digest, differs := range map[string]bool{inBase64: false, hexadecimal: false, "sha256:" + hexadecimal: false, "f" + hexadecimal[1:]: true} {
		c := &call{Desired: &api.FunctionSpec{Code: &api.FunctionCode{SHA256: &digest}}, Status: &api.FunctionStatus{CodeSHA256: new(inBase64)}}
		if err := checkCode(t.Context(), c); err != nil || (c.Resend != nil) != differs {
			t.Errorf("%s asks to send %v: %v", digest, c.Resend, err)
		}
	}
}
