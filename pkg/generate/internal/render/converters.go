package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

const apiQualifier = "api."

// converter is one generated function between an API struct and an SDK shape.
type converter struct {
	Name, API, SDK string
	ToSDK, Union   bool
	Fields         []conversion
	pair           pair
}

// conversion fills one field. In a union, Member is the SDK's type for that field.
type conversion struct{ Field, Member, Value string }

type pair struct {
	api   *api.Struct
	shape *model.Shape
	toSDK bool
}

// tagConverter is one generated function between a map of tags and an SDK list.
type tagConverter struct {
	Name, SDK, Key, Value string
	Role                  string
}

// converters writes the expressions that convert values, and collects the functions that they call.
// On the API side, every expression is nil when its field is not set.
type converters struct {
	names   namer
	Structs []*converter
	Tags    []tagConverter
}

func sdkType(shape *model.Shape) string {
	elem := func() string {
		if shape.ElemPointer {
			return "*" + sdkType(shape.Elem)
		}
		return sdkType(shape.Elem)
	}
	switch shape.Kind {
	case model.List:
		return "[]" + elem()
	case model.Map:
		return "map[string]" + elem()
	case model.Enum, model.Struct, model.Union:
		if shape.TopLevel {
			return "sdk." + shape.Name
		}
		return "types." + shape.Name
	case model.Time:
		return "time.Time"
	case model.Blob:
		return "[]byte"
	case model.Document:
		return "document.Interface"
	}
	return shape.Kind.String()
}

// apply calls a helper of package convert, unless there is nothing to convert.
func apply(helper, value, function string) string {
	if function == "" {
		return value
	}
	return fmt.Sprintf("convert.%s(%s, %s)", helper, value, function)
}

func helperFor(kind model.Kind) string {
	switch kind {
	case model.List:
		return "Slice"
	case model.Map:
		return "Map"
	}
	return "Ptr"
}

func (c *converters) toSDK(value string, t *api.Type, shape *model.Shape, pointer bool) string {
	switch {
	case shape.Kind == model.List && !t.IsList():
		return "convert.ListOf(" + c.toSDK(value, t, shape.Elem, true) + ")"
	case shape.Elem != nil:
		return apply(helperFor(shape.Kind), value, c.itemFunction(t.Elem, shape, true))
	case shape.Kind == model.Blob && !t.IsSecret():
		return value
	case pointer:
		return apply("Ptr", value, c.function(t, shape, true))
	}
	return "convert.Value(" + apply("Ptr", value, c.function(t, shape, true)) + ")"
}

func (c *converters) fromSDK(value string, shape *model.Shape, pointer bool, t *api.Type) string {
	switch {
	case shape.Elem != nil:
		return apply(helperFor(shape.Kind), value, c.itemFunction(t.Elem, shape, false))
	case shape.Kind == model.Blob:
		return value
	case pointer:
	case slices.Contains([]model.Kind{model.String, model.Enum, model.Union, model.Document}, shape.Kind):
		value = "convert.NonZero(" + value + ")"
	default:
		value = "new(" + value + ")"
	}
	return apply("Ptr", value, c.function(t, shape, false))
}

// itemFunction returns what converts the items of a list or map; empty if they need no converting.
func (c *converters) itemFunction(t *api.Type, holder *model.Shape, toSDK bool) string {
	shape, apiName := holder.Elem, valueType(t, apiQualifier)
	sdkName := sdkType(shape)
	if holder.ElemPointer {
		sdkName = "*" + sdkName
	}
	switch {
	case apiName == sdkName:
		return ""
	case shape.Elem == nil && !holder.ElemPointer:
		return c.function(t, shape, toSDK)
	case toSDK && shape.Elem != nil:
		return fmt.Sprintf("func(item %s) %s { return %s }", apiName, sdkName, c.toSDK("item", t, shape, false))
	case toSDK:
		return fmt.Sprintf("func(item %s) %s { return %s }", apiName, sdkName, c.toSDK("&item", t, shape, true))
	case shape.Elem != nil:
		return fmt.Sprintf("func(item %s) %s { return %s }", sdkName, apiName, c.fromSDK("item", shape, false, t))
	}
	return fmt.Sprintf("func(item %s) %s { return convert.Value(%s) }", sdkName, apiName, c.fromSDK("item", shape, true, t))
}

// function returns what converts one value that is no list or map; empty if the types are the same.
func (c *converters) function(t *api.Type, shape *model.Shape, toSDK bool) string {
	from, to := sdkType(shape), valueType(t, apiQualifier)
	direction := "FromSDK"
	if toSDK {
		from, to, direction = to, from, "ToSDK"
	}
	switch {
	case from == to:
		return ""
	case t.IsSecret() && shape.Kind == model.Blob:
		return "convert.SecretBytes"
	case t.IsSecret():
		return "convert.SecretText"
	case t.Struct != nil:
		return c.structFunction(pair{t.Struct, shape, toSDK})
	case t.Kind == model.Time:
		return "convert.Time" + direction
	case t.Kind == model.Document && toSDK:
		return "convert.DocumentToSDK(document.NewLazyDocument)"
	case t.Kind == model.Document:
		return "convert.DocumentFromSDK[document.Interface]"
	case t.IsText():
		return fmt.Sprintf("convert.Text[%s]", to)
	}
	return fmt.Sprintf("convert.Number[%s]", to)
}

func (c *converters) structFunction(p pair) string {
	if index := slices.IndexFunc(c.Structs, func(known *converter) bool { return known.pair == p }); index >= 0 {
		return c.Structs[index].Name
	}
	direction, other := "From", names.Go(p.shape.Name)
	if p.toSDK {
		direction = "To"
	}
	if p.api.Shape == p.shape {
		other = "SDK"
	}
	function := &converter{
		Name: c.names.take(names.Unexported(p.api.Name) + direction + other), API: apiQualifier + p.api.Name, SDK: sdkType(p.shape),
		ToSDK: p.toSDK, Union: p.api.Union, pair: p,
	}
	c.Structs = append(c.Structs, function)
	for _, field := range p.api.Fields {
		member := api.MemberFor(field, p.shape)
		if member == nil || field.Type.IsSecret() && !p.toSDK {
			continue
		}
		line := conversion{Field: field.Go, Member: member.Name}
		source := "in." + member.Name
		if function.Union {
			line.Member, source = function.SDK+"Member"+member.Name, "in.Value"
		}
		if p.toSDK {
			line.Value = c.toSDK("in."+field.Go, field.Type, member.Shape, member.Pointer)
		} else {
			line.Value = c.fromSDK(source, member.Shape, member.Pointer, field.Type)
		}
		function.Fields = append(function.Fields, line)
	}
	function.Fields = append(function.Fields, counts(p)...)
	return function.Name
}

// counts fills the members that give the length of a list, and have no field.
func counts(p pair) []conversion {
	holding := func(member *model.Member) int {
		return slices.IndexFunc(p.api.Fields, func(field *api.Field) bool { return field.Is(member.Name) })
	}
	var lines []conversion
	for _, member := range p.shape.Members {
		if list := api.CountedList(p.shape, member); p.toSDK && list != nil && holding(member) < 0 && holding(list) >= 0 {
			length := fmt.Sprintf("int32(len(in.%s))", p.api.Fields[holding(list)].Go)
			if member.Pointer {
				length = "new(" + length + ")"
			}
			lines = append(lines, conversion{Member: member.Name, Value: length})
		}
	}
	return lines
}

// tags converts tags or their keys. role is tagsToSDK, tagKeysToSDK or tagsFromSDK.
func (c *converters) tags(value string, shape *model.Shape, role string) string {
	dialect := bind.TagDialect(shape)
	if dialect == nil || dialect.Key == nil {
		return value
	}
	function := tagConverter{SDK: sdkType(shape.Elem), Key: dialect.Key.Name, Value: dialect.Value.Name, Role: role}
	index := slices.IndexFunc(c.Tags, func(known tagConverter) bool { return known.SDK == function.SDK && known.Role == role })
	if index < 0 {
		function.Name = c.names.take(role)
		index, c.Tags = len(c.Tags), append(c.Tags, function)
	}
	return c.Tags[index].Name + "(" + value + ")"
}

// losesSecret reports whether a struct holds a value that is sent and never read back.
func losesSecret(s *api.Struct) bool {
	return slices.ContainsFunc(s.Fields, (*api.Field).ReachesSecret)
}

// roundTrips returns the pairs of functions that should undo each other.
func (c *converters) roundTrips() [][2]*converter {
	var trips [][2]*converter
	for _, to := range c.Structs {
		for _, from := range c.Structs {
			if to.ToSDK && !losesSecret(to.pair.api) && to.pair.api.Shape == to.pair.shape && from.pair == (pair{to.pair.api, to.pair.shape, false}) {
				trips = append(trips, [2]*converter{to, from})
			}
		}
	}
	slices.SortFunc(trips, func(a, b [2]*converter) int { return strings.Compare(a[0].Name, b[0].Name) })
	return trips
}
