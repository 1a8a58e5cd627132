package convert_test

import (
	"encoding/json"
	"testing"

	"github.com/aws/smithy-go/document"
	smithyjson "github.com/aws/smithy-go/document/json"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// lazyDocument encodes as the SDK's documents do.
type lazyDocument struct{ value any }

func (d lazyDocument) MarshalSmithyDocument() ([]byte, error) {
	return smithyjson.NewEncoder().Encode(d.value)
}

func TestDocumentsComeBackUnchanged(t *testing.T) {
	toSDK := convert.DocumentToSDK(func(value any) document.Marshaler { return lazyDocument{value} })
	for _, text := range []string{
		`"text"`, `"12"`, `true`, `12`, `-0.5`, `9007199254740993`, `[]`, `{}`, `null`,
		`{"a":[1,null,{"b":[18446744073709551616,"é\n"]}]}`,
	} {
		got, err := json.Marshal(convert.DocumentFromSDK(toSDK(runtime.RawExtension{Raw: []byte(text)})))
		if err != nil || string(got) != text {
			t.Errorf("%s became %s, %v", text, got, err)
		}
	}
}

func TestNullInAListOfDocuments(t *testing.T) {
	got, err := json.Marshal(convert.Slice([]document.Marshaler{nil, lazyDocument{"a"}}, convert.DocumentFromSDK))
	if err != nil || string(got) != `[null,"a"]` {
		t.Errorf("got %s, %v", got, err)
	}
}
