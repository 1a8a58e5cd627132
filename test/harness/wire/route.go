package wire

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/traits"
)

// route is where a REST operation lies.
type route struct {
	operation *Operation
	method    string
	// path has a group for each label, under its member's name.
	path  *regexp.Regexp
	query url.Values
	// weight counts what is literal. Of the routes that match, the heaviest wins.
	weight int
}

func (a *API) listRoutes() []route {
	var routes []route
	for method := range a.client.Type().Methods() {
		if operation := a.Operation(method.Name); operation != nil {
			if r, ok := operation.route(); ok {
				routes = append(routes, r)
			}
		}
	}
	return routes
}

func (o *Operation) binding() (*traits.HTTP, bool) {
	if o.sample != nil {
		return &traits.HTTP{Method: o.sample.Method, URI: o.sampledURI()}, true
	}
	return smithy.SchemaTrait[*traits.HTTP](o.schema.Schema)
}

func (o *Operation) route() (route, bool) {
	binding, ok := o.binding()
	if !ok {
		return route{}, false
	}
	path, query, _ := strings.Cut(binding.URI, "?")
	r := route{operation: o, method: binding.Method}
	r.query, _ = url.ParseQuery(query) // It comes from the SDK.
	r.weight = len(r.query)
	var pattern strings.Builder
	for segment := range strings.FieldsFuncSeq(o.withBucket(path), func(r rune) bool { return r == '/' }) {
		switch label := strings.Trim(segment, "{+}"); {
		case strings.HasSuffix(segment, "+}"):
			pattern.WriteString("/(?P<" + label + ">.+)")
		case label != segment:
			pattern.WriteString("/(?P<" + label + ">[^/]+)")
		default:
			pattern.WriteString("/" + regexp.QuoteMeta(segment))
			r.weight++
		}
	}
	r.path = regexp.MustCompile("^" + pattern.String() + "/?$")
	return r, true
}

// withBucket puts back the label that S3's SDK leaves to the endpoint.
func (o *Operation) withBucket(path string) string {
	if o.schema == nil || o.schema.Input == nil || strings.Contains(path, "{Bucket}") {
		return path
	}
	if bucket := o.schema.Input.Member("Bucket"); bucket != nil {
		if _, isLabel := smithy.SchemaTrait[*traits.HTTPLabel](bucket); isLabel {
			return "/{Bucket}" + path
		}
	}
	return path
}

// Route returns the REST operation at an address; nil if there is none.
func (a *API) Route(method string, address *url.URL) *Operation {
	var best route
	for _, r := range a.routes() {
		if r.matches(method, address) && (best.operation == nil || r.weight > best.weight) {
			best = r
		}
	}
	return best.operation
}

func (r route) matches(method string, address *url.URL) bool {
	if method != r.method || !r.path.MatchString(address.EscapedPath()) {
		return false
	}
	query := address.Query()
	for key := range r.query {
		if !query.Has(key) || query.Get(key) != r.query.Get(key) {
			return false
		}
	}
	return true
}

// label returns the part of an address that a member fills.
func (r route) label(member string, address *url.URL) (string, error) {
	return url.PathUnescape(r.path.FindStringSubmatch(address.EscapedPath())[r.path.SubexpIndex(member)])
}
