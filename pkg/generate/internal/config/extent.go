package config

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// The limits of a config, all far above any real one. But for the first, they count an alias as
// what it stands for.
const (
	maxFileMiB = 1
	maxDepth   = 64
	maxValues  = 100_000
	maxTextMiB = 4
	// maxKeys bounds one mapping, since the decoder compares every key with every other.
	maxKeys = 1_000
)

// extent counts a document with its aliases written out, and so stops within the limits' own cost.
// The decoder has such a guard, but it starts anew in every UnmarshalYAML.
type extent struct {
	file         string
	values, text int
	open         []*yaml.Node
}

func checkExtent(file string, root *yaml.Node) error {
	return (&extent{file: file}).add(root, nil)
}

// add counts node. Faults are reported at alias, the outermost one that led here, if there is one.
func (e *extent) add(node, alias *yaml.Node) error {
	at := Pos{file: e.file, line: node.Line}
	if alias != nil {
		at.line = alias.Line
	} else if node.Kind == yaml.AliasNode {
		alias = node
	}
	node = unalias(node)
	e.values, e.text = e.values+1, e.text+len(node.Value)
	switch {
	case slices.Contains(e.open, node):
		return at.Errorf("anchor %q contains itself", node.Anchor)
	case len(e.open) >= maxDepth:
		return at.Errorf("values nest deeper than the limit of %d", maxDepth)
	case e.values > maxValues || e.text > maxTextMiB<<20:
		return at.Errorf("with its aliases written out, the config is past the limit of %d values or %d MiB", maxValues, maxTextMiB)
	}
	if err := e.checkMapping(node); err != nil {
		return err
	}
	e.open = append(e.open, node)
	for _, child := range node.Content {
		if err := e.add(child, alias); err != nil {
			return err
		}
	}
	e.open = e.open[:len(e.open)-1]
	return nil
}

// checkMapping stops at the first repeated key, where the decoder would report every pair of them.
func (e *extent) checkMapping(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		at, key := Pos{file: e.file, line: pair[0].Line}, unalias(pair[0])
		switch earlier, repeated := lines[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return at.Errorf("a key must be text, not a list or a mapping")
		case repeated:
			return at.Errorf("mapping key %q already defined at line %d", key.Value, earlier)
		case len(lines) == maxKeys:
			return at.Errorf("a mapping has more keys than the limit of %d", maxKeys)
		}
		lines[key.Value] = at.line
	}
	return nil
}
