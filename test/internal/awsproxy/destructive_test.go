package awsproxy

import (
	"strings"
	"testing"
)

func TestDestructiveCallsNeverReachMoto(t *testing.T) {
	for name := range destructive {
		service, operation, _ := strings.Cut(name, " ")
		reply := refuseDestructive(&Call{Service: service, Operation: operation}, func(*Call) *Reply {
			t.Errorf("%s reached moto", name)
			return nil
		})
		if reply == nil || !strings.Contains(string(reply.Body), "RefusedByTestProxy") {
			t.Errorf("%s: got %+v", name, reply)
		}
	}
}
