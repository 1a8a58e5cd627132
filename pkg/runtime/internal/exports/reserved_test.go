package exports

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestNoConnectionGoesToAReservedConfigMap(t *testing.T) {
	for name, refused := range map[string]bool{
		"system/ack-role-team-map": true, "system/ack-iam-defaults": true, "kube-system/aws-auth": true,
		"system/settings": false, "shop/ack-role-team-map": false, "shop/aws-auth": false,
	} {
		to := parseTarget(kindConfigMap + "/" + name)
		p := &Publisher{Owner: newObject(exportKind), Targets: []string{"configmaps"}, SystemNamespace: "system"}
		p.Owner.SetNamespace(to.namespace)
		p.Owner.Object["spec"] = map[string]any{"connection": map[string]any{"configMap": to.name}}
		got := p.Connect(t.Context(), &parts.Kind{}, tree.Of(p.Owner).Field("spec"), tree.Value{}, nil)
		if got.Failed() != refused || strings.Contains(got.Message, "no export may write to it") != refused {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
