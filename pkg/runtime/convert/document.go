package convert

import (
	"bytes"
	"encoding/json"

	"github.com/aws/smithy-go/document"
	"k8s.io/apimachinery/pkg/runtime"
)

// DocumentToSDK returns a converter to one service's documents, given its NewLazyDocument.
func DocumentToSDK[D any](newDocument func(any) D) func(runtime.RawExtension) D {
	return func(raw runtime.RawExtension) D {
		decoder := json.NewDecoder(bytes.NewReader(raw.Raw))
		decoder.UseNumber()
		var value any
		_ = decoder.Decode(&value) // Raw was cut out of valid JSON.
		return newDocument(exactNumbers(value))
	}
}

// exactNumbers keeps the SDK from sending json.Number as a string.
func exactNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		return document.Number(value)
	case []any:
		return Slice(value, exactNumbers)
	case map[string]any:
		return Map(value, exactNumbers)
	}
	return value
}

// DocumentFromSDK converts a document for Kubernetes.
func DocumentFromSDK[D document.Marshaler](doc D) runtime.RawExtension {
	if any(doc) == nil { // A null in a list or map.
		return runtime.RawExtension{}
	}
	raw, _ := doc.MarshalSmithyDocument() // The SDK decoded it from a reply, so it encodes.
	return runtime.RawExtension{Raw: raw}
}
