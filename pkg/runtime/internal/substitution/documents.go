package substitution

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// A value stays text: in a document it is part of one scalar, whatever it holds.

// format is what a kind's table says that a field holds.
type format int

const (
	plainText format = iota
	jsonText
	yamlText
)

func formatOf(comparison parts.Comparison) format {
	switch comparison {
	case parts.CompareJSON, parts.CompareLooseJSON, parts.ComparePolicy:
		return jsonText
	case parts.CompareYAML:
		return yamlText
	}
	return plainText
}

var (
	// jsonStart tells a document from prose such as "[$(stage)] alarms", in a field that the table does not mark.
	jsonStart = regexp.MustCompile(`^\x{FEFF}?\s*(\{\s*"|\[\s*[\[{"]|\[[^\]"]*,\s*[\[{"])`)
	// jsonString matches one that is never closed too.
	jsonString = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.?)*"?`)
	bareScalar = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$`)
)

func asIs(value string) string { return value }

func (e *expander) expand(marked format, text string) (string, error) {
	switch {
	case !e.concerns(text):
		return text, nil
	case marked == plainText && !jsonStart.MatchString(text), isOneName(text):
		return e.replace(text, asIs), nil
	case marked == yamlText && !jsonStart.MatchString(text):
		return e.expandYAML(text)
	}
	return e.expandJSON(text)
}

// isOneName reports whether a text is nothing but a name. In a document's field, the value is then the whole document.
func isOneName(text string) bool {
	text = strings.TrimSpace(text)
	return mentionForm.FindString(text) == text
}

// expandJSON does not parse the text, since it need not be JSON until its names are expanded.
func (e *expander) expandJSON(text string) (string, error) {
	var out strings.Builder
	done := 0
	for _, span := range jsonString.FindAllStringIndex(text, -1) {
		literal, err := e.expandJSONString(text[span[0]:span[1]])
		if err != nil {
			return "", err
		}
		out.WriteString(e.replace(text[done:span[0]], asScalar))
		out.WriteString(literal)
		done = span[1]
	}
	return out.String() + e.replace(text[done:], asScalar), nil
}

func (e *expander) expandJSONString(literal string) (string, error) {
	if !e.concerns(literal) {
		return literal, nil
	}
	var text string
	if json.Unmarshal([]byte(literal), &text) != nil {
		return "", errors.New("a name stands in a JSON string that is not closed, or has a line break or a stray backslash")
	}
	// The string may itself hold a document.
	text, err := e.expand(plainText, text)
	return quote(text), err
}

// asScalar spells a value that stands outside quotes.
func asScalar(value string) string {
	if bareScalar.MatchString(value) {
		return value
	}
	return quote(value)
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSuffix(out.String(), "\n")
}

func (e *expander) expandYAML(text string) (string, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if decoder.Decode(&document) != nil || !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF) {
		// The parser's own words may quote a sensitive field.
		return "", errors.New("it must be one YAML or JSON document before its names are expanded")
	}
	if err := e.expandNode(&document); err != nil {
		return "", err
	}
	expanded, err := yaml.Marshal(&document)
	return string(expanded), err
}

func (e *expander) expandNode(node *yaml.Node) (err error) {
	if node.Kind == yaml.ScalarNode && e.concerns(node.Value) {
		unquoted := node.Style == 0 && isOneName(node.Value)
		node.Value, err = e.expand(plainText, node.Value)
		if node.Tag, node.Style = "!!str", yaml.DoubleQuotedStyle; unquoted && bareScalar.MatchString(node.Value) {
			node.Tag, node.Style = "", 0
		}
	}
	for _, child := range node.Content {
		err = errors.Join(err, e.expandNode(child))
	}
	return err
}
