package model

// The limits of a model. docs/models.md states them beside the largest that AWS has published.
const (
	// maxFileMiB bounds each file, before and after decompression.
	maxFileMiB    = 64
	maxNameLength = 1_000
	maxOperations = 10_000
	maxMembers    = 2_000
	// maxSharedErrors bounds those that a Smithy service gives to all its operations.
	maxSharedErrors = 100
	// maxNesting bounds lists and maps held directly in one another. Without a
	// struct between them, a cycle has no Go type.
	maxNesting = 32
	// maxDepth bounds shapes of any type held in one another.
	maxDepth = 200
	// maxFields bounds a shape with every shape in it written out, as a CRD has it.
	maxFields = 1_000_000
)

// extent is how large a shape is when written out. Where it holds itself, that counts as one field.
type extent struct{ depth, fields int }

// validateExtents needs the references to have been checked.
func (a *apiModel) validateExtents(names []string) error {
	known := make(map[string]extent, len(names))
	for _, name := range names {
		switch size := a.measure(name, 1, known); {
		case size.depth > maxDepth:
			return a.file.errorAt([]string{"shapes", name}, "shape %s nests shapes deeper than the limit of %d", name, maxDepth)
		case size.fields > maxFields:
			return a.file.errorAt([]string{"shapes", name}, "shape %s, written out, has more fields than the limit of %d", name, maxFields)
		}
	}
	return nil
}

// measure stops counting just past the limits.
func (a *apiModel) measure(name string, level int, known map[string]extent) extent {
	if size, ok := known[name]; ok {
		return size
	}
	size := extent{depth: 1, fields: 1}
	if level > maxDepth {
		return size
	}
	known[name] = size
	add := func(ref apiRef) {
		inner := a.measure(ref.Shape, level+1, known)
		size = extent{depth: max(size.depth, inner.depth+1), fields: min(size.fields+inner.fields, maxFields+1)}
	}
	shape := a.Shapes[name]
	if element := shape.element(); element.Shape != "" {
		add(element)
	}
	for _, member := range sortedKeys(shape.Members) {
		add(shape.Members[member])
	}
	known[name] = size
	return size
}
