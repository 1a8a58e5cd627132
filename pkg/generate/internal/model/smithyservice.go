package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// smithyReader restates as an apiModel what a Smithy model's service reaches. It keeps the first error.
type smithyReader struct {
	smithyModel
	order   smithyOrder
	file    *jsonFile
	api     *apiModel
	service *smithyShape
	// names and ids map between shape ids and the names in api.
	names, ids map[string]string
	// unread queues the ids that have been named, so that a long chain of them costs no stack.
	unread []string
	err    error
}

func readSmithy(file *jsonFile, version string) (*apiModel, error) {
	if major, _, _ := strings.Cut(version, "."); major != "1" && major != "2" {
		return nil, file.errorAt([]string{"smithy"}, "Smithy version %q is not supported; expected 1.0 or 2.0", version)
	}
	r := &smithyReader{file: file, names: map[string]string{}, ids: map[string]string{}}
	if err := cmp.Or(file.decode(&r.smithyModel), file.decode(&r.order)); err != nil {
		return nil, err
	}
	serviceID, err := r.findService()
	if err != nil {
		return nil, err
	}
	r.service = r.Shapes[serviceID]
	if count := len(r.service.Errors); count > maxSharedErrors {
		return nil, file.errorAt([]string{"shapes", serviceID, "errors"}, "the service has %d errors, and the limit is %d", count, maxSharedErrors)
	}
	traits := r.service.Traits
	r.api = &apiModel{
		file: &jsonFile{path: file.path, data: file.data, restate: func(path []string) []string { return r.restate(serviceID, path) }},
		Metadata: apiMetadata{
			ServiceID:       cmp.Or(traits.Service.SDKID, localName(serviceID)),
			ServiceFullName: traits.Title,
			EndpointPrefix:  cmp.Or(traits.Service.EndpointPrefix, traits.Service.ARNNamespace),
			SigningName:     traits.SigV4.Name,
		},
		Smithy: version, Operations: map[string]apiOperation{}, Shapes: map[string]apiShape{},
		pagination: map[string]apiPages{}, waiters: map[string]apiWaiter{},
	}
	r.readBindings(serviceID)
	for i := 0; i < len(r.unread) && r.err == nil; i++ {
		switch id := r.unread[i]; r.Shapes[id].Type {
		case "resource":
			r.readResource(id)
		case "operation":
			r.readOperation(id)
		default:
			r.readShape(id)
		}
	}
	slices.SortFunc(r.api.resources, func(a, b Resource) int { return strings.Compare(a.Name, b.Name) })
	return r.api, r.err
}

func (r *smithyReader) findService() (string, error) {
	var services []string
	for _, id := range sortedKeys(r.Shapes) {
		switch shape := r.Shapes[id]; {
		case shape == nil:
			return "", r.file.errorAt([]string{"shapes", id}, "shape %q is null", id)
		case len(shape.Mixins) > 0, shape.Type == "apply":
			return "", r.file.errorAt([]string{"shapes", id},
				"shape %q uses mixins or apply; flatten the model first, with Smithy's flattenAndRemoveMixins transform", id)
		case shape.Type == "service":
			services = append(services, id)
		}
	}
	if len(services) != 1 {
		return "", r.file.errorAt([]string{"shapes"}, "the model must have one service shape, and has %d: %q", len(services), services)
	}
	return services[0], nil
}

// restate turns a path in an api-2.json file into the same place in the Smithy file.
func (r *smithyReader) restate(serviceID string, path []string) []string {
	if path[0] == "metadata" || len(path) < 2 {
		return []string{"shapes", serviceID}
	}
	return append([]string{"shapes", r.ids[path[1]]}, path[2:]...)
}

func (r *smithyReader) fail(id, format string, args ...any) {
	if r.err == nil {
		r.err = r.file.errorAt([]string{"shapes", id}, format, args...)
	}
}

// name returns the name of what the shape called from refers to, and has it read. want is
// "operation", "resource" or, for any shape that holds data, "".
func (r *smithyReader) name(from string, ref smithyRef, want string) string {
	id := ref.Target
	if id == "" {
		return ""
	}
	if prelude, ok := preludeTypes[id]; ok {
		r.Shapes[id] = &smithyShape{Type: prelude}
	}
	shape := r.Shapes[id]
	if shape == nil {
		r.fail(from, "%q refers to undefined shape %q", from, id)
		return ""
	}
	if holdsData := !slices.Contains([]string{"service", "resource", "operation"}, shape.Type); shape.Type != want && (want != "" || !holdsData) {
		r.fail(from, "%q refers to %q, of type %q, where it needs %s", from, id, shape.Type, cmp.Or(want, "data"))
		return ""
	}
	if _, named := r.names[id]; !named {
		r.names[id] = r.freeName(id)
		r.ids[r.names[id]] = id
		r.unread = append(r.unread, id)
	}
	return r.names[id]
}

// freeName drops the namespace. Shapes that have no name in Go may then clash, and are numbered.
func (r *smithyReader) freeName(id string) string {
	name := cmp.Or(r.service.Rename[id], localName(id))
	if !r.Shapes[id].namedInGo() && (r.ids[name] != "" || preludeTypes[id] != "") {
		name += "_" + strconv.Itoa(len(r.names))
	}
	if other, taken := r.ids[name]; taken {
		r.fail(id, "shapes %q and %q are both called %q; list one under the service's \"rename\"", other, id, name)
	}
	return name
}

func localName(id string) string { return id[strings.LastIndex(id, "#")+1:] }

func (r *smithyReader) readBindings(id string) {
	shape := r.Shapes[id]
	for _, ref := range slices.Concat(shape.Operations, shape.CollectionOperations) {
		r.name(id, ref, "operation")
	}
	for _, ref := range shape.Resources {
		r.name(id, ref, "resource")
	}
}

func (r *smithyReader) readResource(id string) {
	r.readBindings(id)
	shape := r.Shapes[id]
	operation := func(ref smithyRef) string { return exported(r.name(id, ref, "operation")) }
	resource := Resource{
		Name:   exported(r.names[id]),
		Create: cmp.Or(operation(shape.Create), operation(shape.Put)),
		Read:   operation(shape.Read), Update: operation(shape.Update), Delete: operation(shape.Delete), List: operation(shape.List),
	}
	for _, identifier := range sortedKeys(shape.Identifiers) {
		resource.Identifiers = append(resource.Identifiers, exported(identifier))
	}
	if !isIdentifier(r.names[id]) {
		r.fail(id, "resource name %.*q is not an identifier of at most %[1]d characters", maxNameLength, r.names[id])
	}
	r.api.resources = append(r.api.resources, resource)
}

func (r *smithyReader) readOperation(id string) {
	shape, name := r.Shapes[id], r.names[id]
	body := func(ref smithyRef) *apiRef {
		if ref.Target == "" || ref.Target == unitShape {
			return nil
		}
		return &apiRef{Shape: r.name(id, ref, "")}
	}
	op := apiOperation{Input: body(shape.Input), Output: body(shape.Output), Documentation: shape.Traits.Documentation}
	for _, ref := range slices.Concat(shape.Errors, r.service.Errors) {
		op.Errors = append(op.Errors, apiRef{Shape: r.name(id, ref, "")})
	}
	if r.api.Operations[name] = op; len(r.api.Operations) > maxOperations {
		r.fail(id, "the model has more operations than the limit of %d", maxOperations)
	}
	if pages := shape.Traits.Paginated; pages != nil {
		defaults := cmp.Or(r.service.Traits.Paginated, pages)
		r.api.pagination[name] = apiPages{
			InputToken:  jsonText(cmp.Or(pages.InputToken, defaults.InputToken)),
			OutputToken: jsonText(cmp.Or(pages.OutputToken, defaults.OutputToken)),
		}
	}
	for waiterName, waiter := range shape.Traits.Waitable {
		restated := apiWaiter{Operation: name}
		for _, acceptor := range waiter.Acceptors {
			restated.Acceptors = append(restated.Acceptors, r.acceptor(acceptor))
		}
		r.api.waiters[waiterName] = restated
	}
}

var matchersByComparator = map[string]string{
	"stringEquals": "path", "booleanEquals": "path", "allStringEquals": "pathAll", "anyStringEquals": "pathAny",
}

// acceptor gives no matcher to one that waiters-2.json cannot state.
func (r *smithyReader) acceptor(from smithyAcceptor) apiAcceptor {
	to := apiAcceptor{State: from.State}
	switch matcher := from.Matcher; {
	case matcher.Output != nil:
		to.Matcher, to.Argument, to.Expected = matchersByComparator[matcher.Output.Comparator], matcher.Output.Path, jsonText(matcher.Output.Expected)
	case matcher.Success != nil:
		to.Matcher, to.Expected = "error", jsonText(strconv.FormatBool(!*matcher.Success))
	case matcher.ErrorType != "":
		code := localName(matcher.ErrorType)
		if shape := r.Shapes[r.ids[code]]; shape != nil {
			code = cmp.Or(shape.Traits.QueryError.Code, code)
		}
		to.Matcher, to.Expected = "error", jsonText(code)
	}
	return to
}
