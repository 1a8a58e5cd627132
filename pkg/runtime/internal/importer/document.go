package importer

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// shortDocument is the length up to which a document stays on one line.
const shortDocument = 100

// tidyDocument gives each statement or rule of a JSON document a line, where its spacing means nothing.
func tidyDocument(comparison parts.Comparison, value tree.Value) tree.Value {
	bySense := []parts.Comparison{parts.ComparePolicy, parts.CompareJSON, parts.CompareLooseJSON}
	var compact bytes.Buffer
	if !slices.Contains(bySense, comparison) || !value.IsString() ||
		json.Compact(&compact, []byte(value.Text())) != nil {
		return value
	}
	if compact.Len() <= shortDocument {
		return tree.String(compact.String())
	}
	var text strings.Builder
	var open []byte
	inString, escaped := false, false
	for _, char := range compact.Bytes() {
		inTopList := string(open) == "{["
		switch {
		case inString:
			inString, escaped = escaped || char != '"', !escaped && char == '\\'
		case char == '"':
			inString = true
		case char == '{' || char == '[':
			if open = append(open, char); inTopList {
				text.WriteString("\n  ")
			}
		case char == '}' || char == ']':
			if open = open[:len(open)-1]; inTopList && strings.HasSuffix(text.String(), "}") {
				text.WriteByte('\n')
			}
		}
		text.WriteByte(char)
	}
	return tree.String(text.String())
}
