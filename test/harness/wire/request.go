package wire

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"time"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/document"
	"github.com/aws/smithy-go/traits"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// Request is what a client sent.
type Request struct {
	URL    *url.URL
	Header http.Header
	Body   []byte
}

// Decode returns a request as a value of the operation's Input type. A union that lies directly in the input, or in a
// list or map there, is left nil: the SDK keeps its decoders private.
func (o *Operation) Decode(request Request) (reflect.Value, error) {
	input := reflect.New(o.Input.Elem())
	if o.sample != nil {
		return input, o.decodePlain(request, input.Elem())
	}
	schema := o.schema.Input
	if schema == nil {
		return input, nil
	}
	if o.api.speaksForms() {
		values, err := url.ParseQuery(string(request.Body))
		if err != nil {
			return input, err
		}
		return input, form{values, o.api.protocol.ID().Name == ec2Protocol}.readStruct("", schema, input.Elem())
	}
	// Headers and bodies have the same form in both directions, so the SDK reads the request as if it were a reply.
	reply := &smithyhttp.Response{Response: &http.Response{
		StatusCode: http.StatusOK, Header: request.Header, ContentLength: int64(len(request.Body)),
		Body: io.NopCloser(bytes.NewReader(request.Body)),
	}}
	reversed := smithy.NewOperationSchema(o.schema.Schema, nil, schema)
	err := o.api.protocol.DeserializeResponse(context.Background(), reversed, o.api.errors, reply, body{schema, input.Elem()})
	if err != nil {
		return input, err
	}
	return input, o.readAddress(request.URL, input.Elem())
}

// readAddress fills the members that lie in the path and the query.
func (o *Operation) readAddress(address *url.URL, input reflect.Value) error {
	r, isREST := o.route()
	if !isREST {
		return nil
	}
	for name, member := range o.schema.Input.Members() {
		var texts []string
		if _, ok := smithy.SchemaTrait[*traits.HTTPLabel](member); ok {
			text, err := r.label(name, address)
			if err != nil {
				return err
			}
			texts = []string{text}
		} else if parameter, ok := smithy.SchemaTrait[*traits.HTTPQuery](member); ok {
			texts = address.Query()[parameter.Name]
		}
		for _, text := range texts {
			into := fieldFor(input, name)
			if into.Kind() == reflect.Slice {
				into = appended(into)
			}
			if err := parseInto(into, text); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// body stands in for the Deserialize method that the SDK's inputs lack. The types within them have one.
type body struct {
	schema *smithy.Schema
	input  reflect.Value
}

func (b body) Deserialize(d smithy.ShapeDeserializer) error {
	return smithy.ReadStruct(d, b.schema, func(member *smithy.Schema) error {
		return readValue(d, member, fieldFor(b.input, member.MemberName()))
	})
}

func readValue(d smithy.ShapeDeserializer, schema *smithy.Schema, into reflect.Value) error {
	into = allocated(into)
	switch target := into.Addr().Interface().(type) {
	case smithy.Deserializable:
		return target.Deserialize(d)
	case *bool:
		return d.ReadBool(schema, target)
	case *int32:
		return d.ReadInt32(schema, target)
	case *int64:
		return d.ReadInt64(schema, target)
	case *float32:
		return d.ReadFloat32(schema, target)
	case *float64:
		return d.ReadFloat64(schema, target)
	case *time.Time:
		return d.ReadTime(schema, target)
	case *[]byte:
		return d.ReadBlob(schema, target)
	case *io.Reader:
		var content []byte
		err := d.ReadBlob(schema, &content)
		*target = bytes.NewReader(content)
		return err
	}
	switch into.Kind() {
	case reflect.String:
		var text string
		err := d.ReadString(schema, &text)
		into.SetString(text)
		return err
	case reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), 0, 0))
		return smithy.ReadList(d, schema, func() error { return readValue(d, schema.ListMember(), appended(into)) })
	case reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		return smithy.ReadMap(d, schema, func(key string) error {
			value := reflect.New(into.Type().Elem()).Elem()
			err := readValue(d, schema.MapValue(), value)
			into.SetMapIndex(reflect.ValueOf(key), value)
			return err
		})
	}
	return d.ReadDocument(schema, new(document.Value))
}

// fieldFor finds a member's field. Go capitalises the name, and adds an underscore to one that clashes with a method.
func fieldFor(structure reflect.Value, member string) reflect.Value {
	return structure.FieldByNameFunc(func(name string) bool { return strings.EqualFold(strings.TrimSuffix(name, "_"), member) })
}

// allocated returns what a pointer points to, after giving it something; any other value as it is.
func allocated(value reflect.Value) reflect.Value {
	if value.Kind() != reflect.Pointer {
		return value
	}
	value.Set(reflect.New(value.Type().Elem()))
	return value.Elem()
}

// appended adds a zero item to a list, and returns it.
func appended(list reflect.Value) reflect.Value {
	list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
	return list.Index(list.Len() - 1)
}
