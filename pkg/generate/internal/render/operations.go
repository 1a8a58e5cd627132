package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// operation is the generated function of one binding.
type operation struct {
	*bind.Binding
	Name string
	// Prelude takes the item to send. Literal holds the input's fields, and Setup what needs a statement.
	Prelude, Literal, Setup []string
	// Matches is a list to take the only item of; Single a pointer that must not be nil.
	Matches, Single string
	// Owned holds the last arguments of parts.Owned, for a search that asks each match for its tags.
	Owned string
	// Batched is set for a read that can be batched.
	Batched *batched
	// Listed is the operation of Listing.
	Listed *operation
	// Subject is the variable that outputs and the after hook read.
	Subject string
	Results []string
	// FailedRead is the error for an item of Undescribed, which is called failure, and Reason that item's text.
	FailedRead, Reason string
}

// UsesOutput reports whether the function looks at the reply.
func (o operation) UsesOutput() bool {
	return len(o.Results) > 0 || o.After != "" || o.Failures() != nil
}

func (c *converters) operation(name string, binding *bind.Binding) operation {
	o := operation{Binding: binding, Name: name, Subject: "output"}
	c.addInputs(&o)
	c.addUndescribed(&o)
	if binding.Listing != nil {
		o.Listed = &operation{Binding: binding.Listing, Name: name}
		c.addInputs(o.Listed)
		c.addResource(o.Listed)
	}
	for _, mapping := range binding.Outputs {
		if binding.Resource != nil {
			o.Subject = "resource"
		}
		subject := o.Subject
		if mapping.SDK.Root == binding.Operation.Output {
			subject = "output" // The member may lie beside the resource.
		}
		o.Results = append(o.Results, c.assignResult(mapping, subject))
	}
	if len(binding.ARN) > 0 {
		o.Results = append(o.Results, "c.ARN = "+joinPlaces(binding.ARN))
	}
	if binding.Resource != nil && o.UsesOutput() {
		o.Subject = "resource"
		c.addResource(&o)
	}
	return o
}

func (c *converters) addInputs(o *operation) {
	uses := func(root bind.Root) string {
		if slices.ContainsFunc(o.Inputs, func(m bind.Mapping) bool { return m.Place.Root == root }) {
			return string(root)
		}
		return "_"
	}
	switch {
	case o.Item == nil:
	case o.Item.Type.IsList():
		o.Prelude = []string{fmt.Sprintf("item := c.Spec.%s[0]", o.Item.Go)}
	default:
		o.Prelude = []string{fmt.Sprintf("%s, %s := convert.OnlyEntry(c.Spec.%s)", uses(bind.Key), uses(bind.Value), o.Item.Go)}
	}
	for _, mapping := range o.Inputs {
		segments := mapping.SDK.Segments
		last := segments[len(segments)-1]
		value := c.sendValue(mapping.Place, mapping.SDK.Shape(), last.Member.Pointer || last.Key != "")
		overrides := len(segments) == 1 && slices.ContainsFunc(o.Literal, func(field string) bool { return strings.HasPrefix(field, last.Member.Name+": ") })
		if len(segments) == 1 && last.Key == "" && !overrides {
			o.Literal = append(o.Literal, last.Member.Name+": "+value)
			continue
		}
		target := inputTarget(segments)
		statement := target + " = " + value
		if last.Key != "" {
			statement = fmt.Sprintf("convert.Put(&%s, %q, %s)", target, last.Key, value)
		}
		if mapping.Place.Change != "" {
			statement = fmt.Sprintf("if items := %s; items != nil {\n%s = items\n}", value, target)
		} else if guard := guardOf(mapping, o.Inputs); guard != "" && (len(segments) > 1 || overrides) {
			statement = fmt.Sprintf("if %s {\n%s\n}", guard, statement)
		}
		o.Setup = append(o.Setup, statement)
	}
	o.Setup = append(o.Setup, adjustments(o.Binding)...)
	for _, version := range o.Versions {
		o.Prelude = append(o.Prelude, refuseDowngrade(version))
	}
	if o.FinalSnapshot != nil {
		o.Setup = append(o.Setup, takeFinalSnapshot(o.FinalSnapshot)...)
	}
	for _, filter := range o.Filters {
		// A missing value must match nothing, where an empty list could match everything.
		o.Setup = append(o.Setup, c.addFilter(filter, "[]string{"+plain(placeValue(filter.Place))+"}"))
	}
}

// addFilter returns the statement that adds a filter to the input.
func (c *converters) addFilter(filter bind.Filter, values string) string {
	item := filter.Member.Shape.Elem
	name := c.sendValue(bind.Place{Root: bind.Constant, Type: api.Text, Texts: []string{filter.Name}}, item.Member("Name").Shape, item.Member("Name").Pointer)
	return fmt.Sprintf("input.%[1]s = append(input.%[1]s, %s{Name: %s, Values: %s})", filter.Member.Name, sdkType(item), name, values)
}

// guardOf returns the test that keeps an unset value from making the structs around it.
// A constant follows the values that share its outermost struct.
func guardOf(mapping bind.Mapping, all []bind.Mapping) string {
	switch place := mapping.Place; {
	case slices.Contains([]bind.Root{bind.Spec, bind.Status, bind.Observed, bind.Desired, bind.Annotation}, place.Root), place.Root == bind.Item && len(place.Fields) > 0:
		return placeValue(place) + " != nil"
	case place.Root != bind.Constant:
		return ""
	}
	var guards []string
	for _, other := range all {
		if other.Place.Root != bind.Constant && other.SDK.Segments[0].Member == mapping.SDK.Segments[0].Member {
			guards = append(guards, guardOf(other, nil))
		}
	}
	if slices.Contains(guards, "") {
		return ""
	}
	return strings.Join(guards, " || ")
}

// inputTarget returns the member of input that a path names, making the structs on the way.
func inputTarget(segments []bind.Segment) string {
	target := "input"
	for index, segment := range segments {
		target += "." + segment.Member.Name
		switch {
		case index == len(segments)-1:
		case segment.Index != "":
			target = "convert.EnsureItem(&" + target + ")"
		case segment.Member.Pointer:
			target = "convert.Ensure(&" + target + ")"
		}
	}
	return target
}

func (c *converters) sendValue(place bind.Place, shape *model.Shape, pointer bool) string {
	switch {
	case place.Root == bind.Tags:
		return c.tags("c.Tags", shape, "tagsToSDK")
	case place.Root == bind.TagKeys:
		return c.tags("c.TagKeys", shape, "tagKeysToSDK")
	case place.Root == bind.Constant && shape.Kind == model.List:
		return sdkType(shape) + "{" + quoteAll(place.Texts) + "}"
	case place.Root == bind.Constant && shape.Kind == model.Struct && pointer:
		return "&" + sdkType(shape) + "{}"
	case place.Root == bind.Constant && shape.Kind == model.Struct:
		return sdkType(shape) + "{}"
	case place.Root == bind.Constant && !pointer:
		return plain(placeValue(place))
	case place.Root == bind.Constant && (shape.Kind == model.Int32 || shape.Kind == model.Int64):
		return fmt.Sprintf("new(%s(%s))", shape.Kind, place.Texts[0])
	case place.Root == bind.ForceDelete && !pointer:
		return "c.ForceDelete"
	}
	return c.toSDK(placeValue(place), place.Type, shape, pointer)
}

var requestFields = map[bind.Root]string{
	bind.ARN: "ARN", bind.Account: "Account", bind.Region: "Region", bind.Partition: "Partition",
	bind.Token: "Token", bind.Owner: "Owner", bind.ForceDelete: "ForceDelete", bind.Parent: "Parent",
}

// placeValue returns an expression for a place that is nil when it is not set.
func placeValue(place bind.Place) string {
	value := string(place.Root)
	switch {
	case place.Prefix != "":
		whole := place
		whole.Prefix = ""
		return fmt.Sprintf("convert.TrimPrefix(%s, %q)", placeValue(whole), place.Prefix)
	case place.Change != "":
		return changeValue(place)
	case place.Root == bind.Annotation && place.Type.IsText():
		return "c.Annotation(" + strconv.Quote(place.Texts[0]) + ")"
	case place.Root == bind.Annotation:
		return "c.Flag(" + strconv.Quote(place.Texts[0]) + ")"
	case place.Root == bind.Desired:
		value = "c.Desired"
	case place.Root == bind.Constant && place.Type.IsText():
		return "new(" + strconv.Quote(place.Texts[0]) + ")"
	case place.Root == bind.Constant:
		return "new(" + place.Texts[0] + ")"
	case requestFields[place.Root] != "":
		return "new(c." + requestFields[place.Root] + ")"
	case place.Root == bind.Spec:
		value = "c.Spec"
	case place.Root == bind.Status:
		value = "c.Status"
	case place.Root == bind.Observed:
		value = "c.Observed"
	case len(place.Fields) == 0 && !nilable(place.Type.Kind):
		return "&" + value
	}
	for index, field := range place.Fields {
		if index > 0 {
			value = "convert.Value(" + value + ")"
		}
		value += "." + field.Go
	}
	if place.First {
		return "convert.Head(" + value + ")"
	}
	return value
}

// plain returns the value that a pointer expression stands for.
func plain(pointer string) string {
	if inner, ok := strings.CutPrefix(pointer, "new("); ok {
		return strings.TrimSuffix(inner, ")")
	}
	return "convert.Value(" + pointer + ")"
}
