package resolve_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
)

const kitesSmithy = `{"smithy": "2.0", "shapes": {
"k#Kites": {"type": "service", "resources": [{"target": "k#KiteResource"}]},
"k#KiteResource": {"type": "resource", "identifiers": {"kiteId": {"target": "k#Text"}},
  "create": {"target": "k#CreateKite"}, "read": {"target": "k#GetKite"}, "update": {"target": "k#UpdateKite"}, "delete": {"target": "k#DeleteKite"}},
"k#CreateKite": {"type": "operation", "input": {"target": "k#NewKite"}, "output": {"target": "k#Kite"}},
"k#GetKite": {"type": "operation", "input": {"target": "k#Key"}, "output": {"target": "k#Kite"}, "errors": [{"target": "k#ResourceNotFoundException"}]},
"k#UpdateKite": {"type": "operation", "input": {"target": "k#Change"}},
"k#DeleteKite": {"type": "operation", "input": {"target": "k#Key"}},
"k#ResourceNotFoundException": {"type": "structure"},
"k#NewKite": {"type": "structure", "members": {"color": {"target": "k#Text"}, "clientToken": {"target": "k#Text", "traits": {"smithy.api#idempotencyToken": {}}}}},
"k#Key": {"type": "structure", "members": {"kiteId": {"target": "k#Text", "traits": {"smithy.api#required": {}}}}},
"k#Change": {"type": "structure", "members": {"kiteId": {"target": "k#Text", "traits": {"smithy.api#required": {}}}, "color": {"target": "k#Text"}}},
"k#Kite": {"type": "structure", "members": {"kiteId": {"target": "k#Text"}, "color": {"target": "k#Text"}, "status": {"target": "k#Status"}}},
"k#Status": {"type": "enum", "members": {"CREATING": {"target": "smithy.api#Unit"}, "ACTIVE": {"target": "smithy.api#Unit"}}},
"k#Text": {"type": "string"}
}}`

const kitesBotocore = `{"metadata": {"serviceId": "Kites"}, "operations": {
"CreateKite": {"input": {"shape": "NewKite"}, "output": {"shape": "Kite"}},
"GetKite": {"input": {"shape": "Key"}, "output": {"shape": "Kite"}, "errors": [{"shape": "ResourceNotFoundException"}]},
"UpdateKite": {"input": {"shape": "Change"}},
"DeleteKite": {"input": {"shape": "Key"}}
}, "shapes": {
"ResourceNotFoundException": {"type": "structure"},
"NewKite": {"type": "structure", "members": {"color": {"shape": "Text"}, "clientToken": {"shape": "Text", "idempotencyToken": true}}},
"Key": {"type": "structure", "required": ["kiteId"], "members": {"kiteId": {"shape": "Text"}}},
"Change": {"type": "structure", "required": ["kiteId"], "members": {"kiteId": {"shape": "Text"}, "color": {"shape": "Text"}}},
"Kite": {"type": "structure", "members": {"kiteId": {"shape": "Text"}, "color": {"shape": "Text"}, "status": {"shape": "Status"}}},
"Status": {"type": "string", "enum": ["CREATING", "ACTIVE"]},
"Text": {"type": "string"}
}}`

func kitesFrom(t *testing.T, text string) *model.Service {
	t.Helper()
	file := filepath.Join(t.TempDir(), "model.json")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	service, err := model.Load(model.Sources{ModelFile: file})
	if err != nil {
		t.Fatal(err)
	}
	return service
}

func TestTwoFormatsGiveTheSameKinds(t *testing.T) {
	generated := func(text string) map[string]string {
		service, err := resolvetest.Resolve(kitesFrom(t, text), "")
		if err != nil {
			t.Fatal(err)
		}
		apis, apisErr := render.APIs(service.Service)
		controller, err := render.Controller(service.Service, "example.com/kites")
		if apisErr != nil || err != nil {
			t.Fatal(apisErr, err)
		}
		return map[string]string{"types": string(apis["kite_types.go"]), "sdk": string(controller["pkg/resource/kite/sdk.go"])}
	}
	want := generated(kitesBotocore)
	if !strings.Contains(want["types"], "type KiteSpec") || !strings.Contains(want["sdk"], "UpdateKite(") {
		t.Fatalf("no Kite with an update: %v", want)
	}
	if diff := cmp.Diff(want, generated(kitesSmithy)); diff != "" {
		t.Error(diff)
	}
}

func TestResourceShapeSaysWhatNamesDoNot(t *testing.T) {
	odd := strings.NewReplacer("CreateKite", "Launch", "GetKite", "Watch", "UpdateKite", "Steer", "DeleteKite", "Land", "kiteId", "flightId")
	if _, err := resolvetest.Resolve(kitesFrom(t, odd.Replace(kitesBotocore)), ""); err == nil {
		t.Fatal("the names alone gave a kind")
	}
	for _, config := range []string{"", "kinds: {Kite: {}}"} {
		kind := resolvetest.KindOf(t, kitesFrom(t, odd.Replace(kitesSmithy)), config, "Kite")
		got := append([]string{kind.Create.Operation.Name, kind.Read.Operation.Name, kind.Delete.Operation.Name}, kind.Identity...)
		for _, update := range kind.Updates {
			got = append(got, update.Write.Operation.Name)
		}
		if diff := cmp.Diff([]string{"Launch", "Watch", "Land", "status.flightID", "Steer"}, got); diff != "" {
			t.Errorf("config %q:\n%s", config, diff)
		}
	}
}

func TestResourceShapeOutranksANamesake(t *testing.T) {
	text := strings.NewReplacer(
		`"delete": {"target": "k#DeleteKite"}`, `"delete": {"target": "k#Land"}, "operations": [{"target": "k#DeleteKite"}]`,
		`"k#Text": {`, `"k#Land": {"type": "operation", "input": {"target": "k#Key"}}, "k#Text": {`,
	).Replace(kitesSmithy)
	if got := resolvetest.KindOf(t, kitesFrom(t, text), "", "Kite").Delete.Operation.Name; got != "Land" {
		t.Errorf("the delete is %s", got)
	}
}
