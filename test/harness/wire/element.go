package wire

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"reflect"
	"time"
)

// element is a node of an XML document whose shape only Go types tell.
type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func (e element) readInto(into reflect.Value) error {
	if !into.IsValid() {
		return fmt.Errorf("no member is named %s", e.XMLName.Local)
	}
	var errs []error
	switch into = allocated(into); {
	case into.Kind() == reflect.Struct && into.Type() != reflect.TypeFor[time.Time]():
		for _, child := range e.Children {
			errs = append(errs, child.readInto(fieldFor(into, child.XMLName.Local)))
		}
	case into.Kind() == reflect.Slice && into.Type() != reflect.TypeFor[[]byte]():
		into.Set(reflect.MakeSlice(into.Type(), 0, 0))
		for _, child := range e.Children {
			errs = append(errs, child.readInto(appended(into)))
		}
	default:
		return parseInto(into, e.Text)
	}
	return errors.Join(errs...)
}

// elementOf leaves out the members that are not set. itemName is for the items of a list.
func (a *API) elementOf(name string, value reflect.Value, itemName string) element {
	e := element{XMLName: xml.Name{Local: name}}
	value = reflect.Indirect(value)
	switch moment, isTime := reflect.TypeAssert[time.Time](value); {
	case isTime:
		e.Text = moment.UTC().Format(time.RFC3339)
	case value.Kind() == reflect.Struct:
		for field, member := range value.Fields() {
			if field.IsExported() && !member.IsZero() {
				e.Children = append(e.Children, a.elementOf(field.Name, member,
					a.itemNames[value.Type().Name()+"."+field.Name]))
			}
		}
	case value.Kind() == reflect.Slice:
		for _, item := range value.Seq2() {
			e.Children = append(e.Children, a.elementOf(cmp.Or(itemName, item.Type().Name()), item, ""))
		}
	default:
		e.Text = fmt.Sprint(value)
	}
	return e
}
