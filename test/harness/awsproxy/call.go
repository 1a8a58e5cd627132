package awsproxy

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Call is one request to AWS. It is shared with the record, so change only a copy.
type Call struct {
	// Service is the signing name, such as "sqs".
	Service string
	// Operation is AWS's name for it; for a REST service other than S3, the method and path.
	Operation string
	// SDKOperation is the SDK's name for it, if the backend knows the service.
	SDKOperation string
	Region       string
	Account      string
	AccessKey    string
	UserAgent    string
	Time         time.Time

	Method string
	URL    *url.URL
	Header http.Header
	Body   []byte
	// Params holds the URL's query and, for a query service such as EC2 or IAM, the form in Body.
	Params url.Values

	Host string

	protocol protocol
}

type protocol int

const (
	protocolJSON protocol = iota
	protocolQuery
	protocolEC2
	protocolS3
	protocolRESTJSON
)

var credentialScope = regexp.MustCompile(`Credential=([^/]+)/\d+/([^/]+)/([^/]+)/aws4_request`)

func readCall(r *http.Request) (*Call, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, fmt.Errorf("reading the request: %w", err)
	}
	call := &Call{
		UserAgent: r.UserAgent(), Time: time.Now(), Host: r.Host,
		Method: r.Method, URL: r.URL, Header: r.Header, Body: body, Params: r.URL.Query(),
	}
	if scope := credentialScope.FindStringSubmatch(r.Header.Get("Authorization")); scope != nil {
		call.AccessKey, call.Region, call.Service = scope[1], scope[2], scope[3]
	}

	switch target := r.Header.Get("X-Amz-Target"); {
	case target != "":
		call.protocol, call.Operation = protocolJSON, target[strings.LastIndex(target, ".")+1:]
	case r.Header.Get("Smithy-Protocol") != "": // CBOR, which names its operation as JSON does but in the path.
		call.protocol, call.Operation = protocolJSON, path.Base(r.URL.Path)
	case call.Service == "s3" || call.Service == "s3express":
		call.protocol, call.Operation = protocolS3, s3Operation(r.Method, r.URL)
	case strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded"):
		if call.Params, err = url.ParseQuery(string(body)); err != nil {
			return nil, fmt.Errorf("reading the form: %w", err)
		}
		call.protocol, call.Operation = protocolQuery, call.Params.Get("Action")
		if call.Service == "ec2" {
			call.protocol = protocolEC2
		}
	default:
		call.protocol, call.Operation = protocolRESTJSON, r.Method+" "+r.URL.Path
	}
	return call, nil
}

// IsREST reports whether only the method and address tell the operation.
func (c *Call) IsREST() bool { return c.protocol == protocolS3 || c.protocol == protocolRESTJSON }

var readVerbs = []string{"Get", "List", "Describe", "Head", "BatchGet", "AssumeRole"}

// IsWrite reports whether the call may change a resource.
func (c *Call) IsWrite() bool {
	if c.IsREST() {
		// A read whose input has a structure is a POST.
		described := c.protocol == protocolRESTJSON && strings.HasSuffix(c.URL.Path, "/describe") ||
			strings.HasPrefix(c.SDKOperation, "List")
		return c.Method != http.MethodGet && c.Method != http.MethodHead && !described
	}
	return !slices.ContainsFunc(readVerbs, func(verb string) bool { return strings.HasPrefix(c.Operation, verb) })
}

// Text is the call's path, query and body, with URL encoding undone.
func (c *Call) Text() string {
	if c.protocol == protocolQuery || c.protocol == protocolEC2 {
		return unescape(c.Params.Encode())
	}
	return strings.TrimSpace(unescape(c.URL.RequestURI()) + " " + string(c.Body))
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// String names the call and gives its text. Two calls that ask the same have the same string.
func (c Call) String() string { return c.Service + " " + c.Operation + " " + c.Text() }

// AsS3 returns another call on the same bucket or object, for a rule to send on.
func (c *Call) AsS3(method, query string, body []byte) *Call {
	address := *c.URL
	address.RawQuery = query
	other := c.withBody(s3Operation(method, &address), body)
	other.Method, other.URL, other.Params = method, &address, address.Query()
	other.Header.Set("Content-Type", "application/xml")
	return other
}

func (c *Call) withBody(operation string, body []byte) *Call {
	other := *c
	other.Operation, other.Body, other.Header = operation, body, c.Header.Clone()
	return &other
}
