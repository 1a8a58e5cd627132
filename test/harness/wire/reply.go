package wire

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/traits"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/aws/smithy-go/transport/http/protocol/restxml"
)

// anywhere is an operation with no labels, for the SDK's codecs to write a reply as if it were a request.
var anywhere = smithy.NewSchema(smithy.ShapeID{Name: "Reply"}, smithy.ShapeTypeOperation, 0,
	&traits.HTTP{Method: http.MethodPost, URI: "/"})

var xmlCodec = restxml.New(smithy.NewServiceSchema(smithy.NewSchema(smithy.ShapeID{}, smithy.ShapeTypeService, 0), ""))

// Encode returns the headers and body of a reply that holds a value of the operation's Output type.
func (o *Operation) Encode(output reflect.Value) (http.Header, []byte, error) {
	if o.sample != nil {
		return o.encodePlain(output.Elem())
	}
	codec := o.api.protocol
	if o.api.speaksForms() {
		codec = xmlCodec
	}
	request := smithyhttp.NewStackRequest().(*smithyhttp.Request)
	var content []byte
	if serializable, ok := output.Interface().(smithy.Serializable); ok && o.schema.Output != nil {
		reversed := smithy.NewOperationSchema(anywhere, o.schema.Output, nil)
		err := codec.SerializeRequest(context.Background(), reversed, serializable, request)
		if stream := request.GetStream(); err == nil && stream != nil {
			content, err = io.ReadAll(stream)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	request.Header.Del("X-Amz-Target")

	switch name := o.api.protocol.ID().Name; {
	case name == queryProtocol:
		content = fmt.Appendf(nil, "<%[1]sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>", o.Name, inner(content))
	case name == ec2Protocol:
		content = fmt.Appendf(nil, "<%[1]sResponse>%s</%[1]sResponse>", o.Name, inner(content))
	case len(content) == 0 && name != xmlCodec.ID().Name:
		content = []byte("{}")
	}
	return request.Header, content, nil
}

// inner returns what an XML document's root holds.
func inner(document []byte) []byte {
	start, end := bytes.IndexByte(document, '>')+1, bytes.LastIndexByte(document, '<')
	return document[start:max(start, end)]
}

// Failure is an error as a service sends it.
type Failure struct {
	Status        int
	Code, Message string
	// QueryCode is the older code that SQS sends beside Code.
	QueryCode string
}

// Failure describes an error of the SDK's types, or one that an SDK client returned. It reports false for any other.
func (a *API) Failure(err error) (Failure, bool) {
	apiErr, ok := errors.AsType[smithy.APIError](err)
	if !ok {
		return Failure{}, false
	}
	f := Failure{Code: apiErr.ErrorCode(), Message: apiErr.ErrorMessage()}
	typeName := reflect.Indirect(reflect.ValueOf(apiErr)).Type().Name()
	if entry, modelled := a.errors.LookupEntry(typeName); modelled {
		if status, ok := smithy.SchemaTrait[*traits.HTTPError](entry.Schema); ok {
			f.Status = status.Code
		}
		if older, ok := smithy.SchemaTrait[*traits.AWSQueryError](entry.Schema); ok {
			f.Status = cmp.Or(f.Status, older.StatusCode)
			if !a.speaksForms() {
				f.Code, f.QueryCode = typeName, older.ErrorCode
			}
		}
	}
	if response, ok := errors.AsType[interface {
		error
		HTTPStatusCode() int
	}](err); ok {
		f.Status = response.HTTPStatusCode()
	}
	return f, true
}
