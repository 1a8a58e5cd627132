package api

import (
	"cmp"
	"slices"
)

const (
	// schemaBudget leaves room, in the 256 KiB that kubectl apply can store, for what every
	// kind has, for CEL rules, and for the descriptions of top-level fields.
	schemaBudget = 150 << 10
	// nodeSize and sharedSize are the most JSON that one level of a type, and one of the
	// shared API package's types, take without descriptions.
	nodeSize   = 40
	sharedSize = 200
)

// LimitSchemas marks the roots' largest fields as Oversized until the schemas of the rest fit in
// one CRD. A CRD repeats a struct wherever it is used, so a small model can give a vast schema.
func LimitSchemas(roots ...*Struct) {
	sizes := schemaSizes{}
	var fields []*Field
	total := 0
	for _, root := range roots {
		for _, field := range root.Fields {
			fields, total = append(fields, field), total+sizes.ofField(field)
		}
	}
	slices.SortStableFunc(fields, func(a, b *Field) int { return cmp.Compare(sizes.ofField(b), sizes.ofField(a)) })
	for _, field := range fields {
		if inner, _ := field.Type.Innermost(); total > schemaBudget && inner.Struct != nil {
			total -= sizes.ofField(field)
			field.Oversized = true
			field.Doc += "\n\nIts schema is too large for a CRD, so the controller checks what it holds."
			total += sizes.ofField(field)
		}
	}
}

// schemaSizes estimates schemas, and visits each struct once.
type schemaSizes map[*Struct]int

func (sizes schemaSizes) ofField(field *Field) int {
	size := len(field.JSON) + nodeSize
	if field.Recursive || field.Oversized {
		return size
	}
	t := field.Type
	for ; t.Elem != nil; t = t.Elem {
		size += nodeSize
	}
	switch {
	case t.Form != Plain:
		return size + sharedSize
	case t.Struct == nil:
		return size
	}
	if _, known := sizes[t.Struct]; !known {
		sum := 0
		for _, inner := range t.Struct.Fields {
			// All that counts of a sum past the budget is its order, and it must not overflow.
			sum = min(sum+sizes.ofField(inner), 1000*schemaBudget)
		}
		sizes[t.Struct] = sum
	}
	return size + sizes[t.Struct]
}
