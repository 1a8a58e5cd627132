package wire

import (
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// NewPlainXML is NewAPI for a REST-XML package of the SDK that has no schemas. Addresses and headers are learnt from
// the requests that the client makes, and elements are named as the Go fields are. A list's items are named for
// their type, unless itemNames has the list, as in "Aliases.Items".
func NewPlainXML[Client, Options any](
	newClient func(aws.Config, ...func(*Options)) *Client, itemNames map[string]string,
) *API {
	a := &API{itemNames: itemNames, errors: &smithy.TypeRegistry{}}
	a.client = reflect.ValueOf(newClient(aws.Config{
		Region: "us-west-2", Credentials: aws.AnonymousCredentials{},
		APIOptions: []func(*middleware.Stack) error{stopAtSerializer, catchRequest},
	}))
	a.routes = sync.OnceValue(a.listRoutes)
	return a
}

type caughtRequest struct{ *smithyhttp.Request }

func (caughtRequest) Error() string { return "the call was only made to learn its request" }

func catchRequest(stack *middleware.Stack) error {
	return stack.Build.Add(middleware.BuildMiddlewareFunc("CatchRequest", func(
		_ context.Context, in middleware.BuildInput, _ middleware.BuildHandler,
	) (middleware.BuildOutput, middleware.Metadata, error) {
		return middleware.BuildOutput{}, middleware.Metadata{}, caughtRequest{in.Request.(*smithyhttp.Request)}
	}), middleware.Before)
}

// marker precedes a member's name in a sample request, where that member goes.
const marker = "MEMBER"

var markedLabel = regexp.MustCompile(marker + `(\w+)`)

// takeSample makes a request in which each text names its member.
func (o *Operation) takeSample() bool {
	input := reflect.New(o.Input.Elem())
	for field, value := range input.Elem().Fields() {
		if field.Type == reflect.TypeFor[*string]() || field.Type.Kind() == reflect.String {
			allocated(value).SetString(marker + field.Name)
		}
	}
	caught, ok := errors.AsType[caughtRequest](o.invoke(context.Background(), input))
	o.sample = caught.Request
	return ok
}

// sampledURI returns the address as an API model writes it.
func (o *Operation) sampledURI() string {
	query := o.sample.URL.Query()
	for key := range query {
		if strings.HasPrefix(query.Get(key), marker) {
			query.Del(key)
		}
	}
	return markedLabel.ReplaceAllString(o.sample.URL.Path, "{$1}") + "?" + query.Encode()
}

func (o *Operation) decodePlain(request Request, input reflect.Value) error {
	var errs []error
	if len(request.Body) > 0 {
		var root element
		errs = append(errs, xml.Unmarshal(request.Body, &root))
		// The root is one member, or holds several.
		into := fieldFor(input, root.XMLName.Local)
		if !into.IsValid() {
			into = input
		}
		errs = append(errs, root.readInto(into))
	}
	r, _ := o.route()
	for _, label := range markedLabel.FindAllStringSubmatch(o.sample.URL.Path, -1) {
		text, err := r.label(label[1], request.URL)
		errs = append(errs, err, parseInto(fieldFor(input, label[1]), text))
	}
	for _, side := range [][2]map[string][]string{
		{o.sample.URL.Query(), request.URL.Query()}, {o.sample.Header, request.Header},
	} {
		for key, values := range side[0] {
			if member, marked := strings.CutPrefix(values[0], marker); marked && len(side[1][key]) > 0 {
				errs = append(errs, parseInto(fieldFor(input, member), side[1][key][0]))
			}
		}
	}
	return errors.Join(errs...)
}

// replyHeaders lists the members of outputs that are headers of their own names.
var replyHeaders = []string{"ETag", "Location"}

func (o *Operation) encodePlain(output reflect.Value) (http.Header, []byte, error) {
	header := http.Header{}
	var inBody []reflect.Value
	var blob []byte
	for field, value := range output.Fields() {
		switch {
		case slices.Contains(replyHeaders, field.Name):
			if !value.IsNil() {
				header.Set(field.Name, value.Elem().String())
			}
		case field.Type == reflect.TypeFor[[]byte]():
			blob = value.Bytes()
		case field.IsExported() && field.Name != "ResultMetadata":
			inBody = append(inBody, value)
		}
	}
	if blob != nil || len(inBody) == 0 {
		return header, blob, nil
	}
	// A single structure is the whole body.
	if only := reflect.Indirect(inBody[0]); len(inBody) == 1 && only.Kind() == reflect.Struct {
		output = only
	}
	body, err := xml.Marshal(o.api.elementOf(output.Type().Name(), output, ""))
	return header, body, err
}
