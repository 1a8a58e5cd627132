package importer

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// YAML returns an object as a document that every YAML reader takes the same way.
func YAML(object tree.Value) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(node(object, "")); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return text.Bytes(), err
}

func node(value tree.Value, path tree.Path) *yaml.Node {
	switch {
	case value.IsString():
		return textNode(value.Text())
	case value.IsList():
		list := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range value.Items() {
			list.Content = append(list.Content, node(item, path+"[]"))
		}
		return list
	case !value.IsObject():
		return &yaml.Node{Kind: yaml.ScalarNode, Value: value.JSON()}
	}
	mapping, keys := &yaml.Node{Kind: yaml.MappingNode}, value.Keys()
	if path == "metadata" {
		keys = []string{"name", "namespace", "annotations"}
	}
	if slices.Equal(keys, []string{"from"}) && value.Get("from.name").Exists() {
		mapping.Style = yaml.FlowStyle // A reference.
	}
	for _, key := range keys {
		if field := value.Field(key); field.Exists() {
			mapping.Content = append(mapping.Content, textNode(key), node(field, path.Child(key)))
		}
	}
	return mapping
}

var (
	// plainText leaves out all that could be a number, a date or a tag. kubectl reads YAML 1.1, which has many.
	plainText   = regexp.MustCompile(`^([A-Za-z_/$]|\d+\.\d+\.\d+\.\d+/)`)
	specialWord = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$|^_[\d_.]`)
)

func textNode(text string) *yaml.Node {
	scalar := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	unseen := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
	switch {
	case unseen:
		scalar.Style = yaml.DoubleQuotedStyle
	case strings.Contains(text, "\n") && strings.TrimSpace(text) == text:
		scalar.Style = yaml.LiteralStyle
	case strings.Contains(text, `"`) && !strings.Contains(text, "\n"):
		scalar.Style = yaml.SingleQuotedStyle
	case !plainText.MatchString(text), specialWord.MatchString(text), strings.Contains(text, "\n"):
		scalar.Style = yaml.DoubleQuotedStyle
	}
	return scalar
}
