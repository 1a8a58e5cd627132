package engine_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestAServicesOwnForceDeleteLosesTheContents(t *testing.T) {
	container, req := &parts.Kind{Data: parts.DataUntilEmptied}, &request.Request{}
	for value, lost := range map[string]bool{"true": true, "false": false} {
		req.ForHooks = map[string]string{"force-delete": value}
		if fate := engine.DataFateOf(container, req); fate.Lost != lost {
			t.Errorf("%s: %+v", value, fate)
		}
	}
}
