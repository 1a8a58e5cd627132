package defaults

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// quotedInput matches where a YAML error repeats its input, which may be a secret put there by mistake.
var quotedInput = regexp.MustCompile(" ('.*'|`.*`)")

// readYAML reads a spec as kubectl would, except that a field which takes text gets what was
// typed: 16.10 and 012345 stay as they are.
func readYAML(schema parts.Schema, text string) (tree.Value, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return tree.Value{}, nil
	}
	var spec tree.Value
	if err == nil {
		if !onlyEmptyDocuments(decoder) {
			return tree.Value{}, errors.New("it must be one YAML document")
		}
		keepText(document.Content[0], func(spec tree.Value) bool { _, err := schema(spec); return err == nil })
		spec, err = valueOf(&document)
	}
	if err != nil {
		return tree.Value{}, errors.New(quotedInput.ReplaceAllString(strings.Join(strings.Fields(err.Error()), " "), ""))
	}
	return spec, nil
}

func onlyEmptyDocuments(decoder *yaml.Decoder) bool {
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); err != nil || next.Content[0].ShortTag() != "!!null" {
			return errors.Is(err, io.EOF)
		}
	}
}

// keepText quotes the scalars that fit their place only as text.
func keepText(node *yaml.Node, fits func(tree.Value) bool) {
	switch node.Kind {
	case yaml.MappingNode:
		for i := 0; i < len(node.Content); i += 2 {
			key, value := node.Content[i], node.Content[i+1]
			if key.ShortTag() == "!!merge" {
				keepText(value, fits)
				continue
			}
			quote(key)
			keepText(value, func(field tree.Value) bool { return fits(tree.Object().WithField(key.Value, field)) })
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			keepText(item, func(item tree.Value) bool { return fits(tree.List(item)) })
		}
	case yaml.ScalarNode:
		if read, err := valueOf(node); err == nil && read.Exists() && !fits(read) && fits(tree.String(node.Value)) {
			quote(node)
		}
	}
}

func quote(node *yaml.Node) {
	if node.Kind == yaml.ScalarNode {
		node.Tag, node.Style = "!!str", yaml.DoubleQuotedStyle
	}
}

func valueOf(node *yaml.Node) (tree.Value, error) {
	text, err := yaml.Marshal(node)
	if err == nil {
		text, err = kyaml.YAMLToJSONStrict(text)
	}
	if err != nil {
		return tree.Value{}, err
	}
	return tree.Parse(string(text))
}
