package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"

	nodes "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// parseYAML reads one document twice: for its lines and limits, and then for its values with the library that kubectl
// uses, which follows YAML 1.1 and keeps no lines. An empty document has no outline.
func parseYAML(text []byte, firstLine int, aliased *int) (document, error) {
	var root, more nodes.Node
	decoder := nodes.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
		return document{}, nil
	} else if err != nil {
		return document{}, syntaxError(text, firstLine, err)
	}
	// The libraries stop at the end of the first document, and kubectl would drop the rest without a word.
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) {
		return document{}, at(firstLine-1+lineAfter(text, err), "this line is outside the document: check its "+
			`indentation and that of the first line, or put "---" before it`)
	}
	outliner := yamlOutliner{offset: firstLine - 1, aliased: aliased, anchors: map[*nodes.Node]measured{}}
	top, err := outliner.value(root.Content[0], 1)
	if err != nil {
		return document{}, err
	}
	converted, err := yaml.YAMLToJSON(text)
	if err != nil {
		return document{}, at(top.line, "invalid YAML: %.200s", yamlPrefix.ReplaceAllString(err.Error(), ""))
	}
	return document{converted, top.outline}, nil
}

type yamlOutliner struct {
	// offset is the number of lines before the document.
	offset  int
	aliased *int
	// anchors holds those whose value has been read to its end.
	anchors map[*nodes.Node]measured
}

// measured is an outline with the bytes and the levels of its value, aliases expanded.
type measured struct {
	*outline
	size, height int
}

// valueSize is what a value costs beyond its text, so that aliases of empty values count too.
const valueSize = 16

func (m *measured) add(child measured) {
	m.size += child.size
	m.height = max(m.height, child.height+1)
}

var notFinite = regexp.MustCompile(`^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)

func (y *yamlOutliner) value(node *nodes.Node, depth int) (measured, error) {
	line := y.offset + node.Line
	result := measured{outline: &outline{line: line}, size: valueSize + len(node.Value)}
	var err error
	switch {
	case node.Kind == nodes.AliasNode:
		return y.alias(node, depth)
	case node.Kind == nodes.ScalarNode && node.Style == 0 && notFinite.MatchString(node.Value):
		err = at(line, "YAML reads %s as a number that JSON does not have: quote it", node.Value)
	case node.Kind == nodes.ScalarNode:
	case depth > MaxDepth:
		err = at(line, "%s", tooDeep)
	case node.Kind == nodes.MappingNode:
		err = y.mapping(node, depth, &result)
	default:
		for _, item := range node.Content {
			child, err := y.value(item, depth+1)
			if err != nil {
				return result, err
			}
			result.add(child)
			result.items = append(result.items, child.outline)
		}
	}
	if node.Anchor != "" {
		y.anchors[node] = result
	}
	return result, err
}

func (y *yamlOutliner) alias(node *nodes.Node, depth int) (measured, error) {
	line := y.offset + node.Line
	target, complete := y.anchors[node.Alias]
	*y.aliased += target.size
	switch {
	case !complete:
		return target, at(line, "alias *%s is inside its own anchor", node.Value)
	case depth+target.height > MaxDepth+1:
		return target, at(line, "%s", tooDeep)
	case *y.aliased > MaxAliasSize:
		return target, at(line, "aliases repeat more than the limit of %d MiB", MaxAliasSize>>20)
	}
	return target, nil
}

func (y *yamlOutliner) mapping(node *nodes.Node, depth int, result *measured) error {
	result.fields = map[string]field{}
	written := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		line := y.offset + pair[0].Line
		key, err := keyOf(pair[0], line)
		if err != nil {
			return err
		}
		var halves [2]measured
		for i, half := range pair {
			if halves[i], err = y.value(half, depth+1); err != nil {
				return err
			}
			result.add(halves[i])
		}
		if pair[0].Tag == "!!merge" {
			if err := merge(result.fields, halves[1].outline, line); err != nil {
				return err
			}
			continue
		}
		if earlier, ok := written[key]; ok {
			return repeatedKey(key, line, earlier)
		}
		written[key] = line
		result.fields[key] = field{line, halves[1].outline}
	}
	return nil
}

// merge follows kubectl: "<<" overrides the keys before it, and the first map of a list wins.
func merge(fields map[string]field, value *outline, line int) error {
	sources := value.items
	if len(sources) == 0 {
		sources = []*outline{value}
	}
	for _, source := range slices.Backward(sources) {
		if source.fields == nil {
			return at(line, `"<<" takes a map, or a list of maps`)
		}
		maps.Copy(fields, source.fields)
	}
	return nil
}

// rewritable matches the unquoted keys that YAML 1.1 may read as a number or a boolean.
var rewritable = regexp.MustCompile(`^([-+.0-9][-+.\w]*|(?i:y|yes|n|no|on|off|true|false))$`)

// keyOf returns a key as it reaches the API server, where yes and on are both "true".
func keyOf(node *nodes.Node, line int) (string, error) {
	if node.Kind == nodes.AliasNode {
		node = node.Alias
	}
	switch {
	case node.Kind == nodes.MappingNode && node.Style == nodes.FlowStyle:
		return "", at(line, "%s", unrendered)
	case node.Kind != nodes.ScalarNode:
		return "", at(line, "a key must be text, not a map or a list")
	case node.Tag == "!!null":
		return "", at(line, "YAML reads the key %s as null: quote it", quote(node.Value))
	case node.Style == 0 && rewritable.MatchString(node.Value):
		var single map[string]int
		if converted, err := yaml.YAMLToJSON([]byte(node.Value + ": 0")); err == nil &&
			json.Unmarshal(converted, &single) == nil {
			for key := range single {
				return key, nil
			}
		}
	}
	return node.Value, nil
}
