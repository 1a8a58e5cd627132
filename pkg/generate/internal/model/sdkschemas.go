package model

import (
	"go/ast"
	"strconv"
	"strings"
)

// schemaReader reads schemas/schemas.go, which has the traits of members that
// are newer than the model. The SDK writes it in two layouts:
//
//	var Queue = smithy.NewSchema(smithy.ShapeID{Name: "Queue"}, kind, size, traits...)
//	Queue_Name = Queue.AddMember("Name", _String, traits...)
//
// and, with every part in a variable of its own:
//
//	var Queue = &s1
//	var s1 = s(&id, &members, &traits, kind, &extensions)
//	var s2 = f("Name", &targetID, &targetMembers, &traits, kind, &extensions)
type schemaReader struct {
	values map[string]ast.Expr
	api    *apiModel
}

func (s *sdkSource) readSchemas(svc *Service) *apiModel {
	r := schemaReader{
		values: map[string]ast.Expr{},
		api:    &apiModel{Operations: map[string]apiOperation{}, Shapes: map[string]apiShape{}},
	}
	for _, file := range s.schemas.files {
		r.collectValues(file)
	}
	for _, variable := range sortedKeys(r.values) {
		if call, ok := r.values[variable].(*ast.CallExpr); ok {
			r.readCall(call)
		}
	}
	for name := range svc.Operations {
		for call := range nodes[*ast.CallExpr](s.service.body("Client.addOperation" + name + "Middlewares")) {
			if dottedName(call.Fun) == "smithy.NewOperationSchema" && len(call.Args) == 3 {
				r.api.Operations[name] = apiOperation{
					Input:  &apiRef{Shape: r.shapeName(call.Args[1])},
					Output: &apiRef{Shape: r.shapeName(call.Args[2])},
				}
				break
			}
		}
	}
	return r.api
}

func (r schemaReader) collectValues(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ValueSpec:
			if len(n.Values) == 1 {
				r.values[n.Names[0].Name] = n.Values[0]
			}
			return false
		case *ast.AssignStmt:
			r.values[identName(n.Lhs[0])] = n.Rhs[0]
			return false
		}
		return true
	})
	delete(r.values, "")
}

// resolve follows variables to the expression that defines them. An exported
// name points to a variable, which holds the value: two steps at most.
func (r schemaReader) resolve(expr ast.Expr) ast.Expr {
	if name, ok := strings.CutPrefix(dottedName(expr), "schemas."); ok {
		expr = ast.NewIdent(name)
	}
	for range 2 {
		if value := r.values[identName(expr)]; value != nil {
			expr = value
		}
	}
	return expr
}

// call resolves expr to a call of the named function with at least minArgs arguments, or nil.
func (r schemaReader) call(expr ast.Expr, function string, minArgs int) *ast.CallExpr {
	if call, ok := r.resolve(expr).(*ast.CallExpr); ok && dottedName(call.Fun) == function && len(call.Args) >= minArgs {
		return call
	}
	return nil
}

// shapeName names the shape of a schema or an id. Smithy's own shapes have no
// traits, and get a name that no service can use.
func (r schemaReader) shapeName(expr ast.Expr) string {
	if call := r.call(expr, "smithy.NewSchema", 1); call != nil {
		return literal(fieldValue(call.Args[0], "Name"))
	}
	if call := r.call(expr, "s", 1); call != nil {
		expr = call.Args[0]
	}
	if call := r.call(expr, "n", 1); call != nil {
		return literal(call.Args[0])
	}
	return "smithy.api#"
}

func (r schemaReader) readCall(call *ast.CallExpr) {
	method, _ := call.Fun.(*ast.SelectorExpr)
	switch {
	case r.call(call, "smithy.NewSchema", 3) != nil:
		r.addShape(r.shapeName(call), call.Args[1], call.Args[3:])
	case method != nil && method.Sel.Name == "AddMember" && len(call.Args) >= 2:
		r.addMember(r.shapeName(method.X), call.Args[0], call.Args[1], call.Args[2:])
	case r.call(call, "s", 4) != nil:
		name := r.shapeName(call)
		r.addShape(name, call.Args[3], call.Args[2:3])
		if members, ok := r.resolve(call.Args[1]).(*ast.CallExpr); ok {
			for _, arg := range members.Args {
				if member := r.call(arg, "f", 4); member != nil {
					r.addMember(name, member.Args[0], member.Args[1], member.Args[3:4])
				}
			}
		}
	}
}

func (r schemaReader) addShape(name string, kind ast.Expr, traits []ast.Expr) {
	shape := r.api.Shapes[name]
	shape.Type = strings.ToLower(strings.TrimPrefix(dottedName(r.resolve(kind)), "smithy.ShapeType"))
	shape.Sensitive = r.trait(traits, "Sensitive") != nil
	shape.Error.Code = literal(fieldValue(r.trait(traits, "AWSQueryError"), "ErrorCode"))
	shape.Error.HTTPStatusCode, _ = strconv.Atoi(literal(fieldValue(r.trait(traits, "HTTPError"), "Code"))) // 0 if there is none.
	r.api.Shapes[name] = shape
}

// addMember may run before addShape, so it can't tell a list's member from a
// struct's of that name, and records both.
func (r schemaReader) addMember(owner string, name, target ast.Expr, traits []ast.Expr) {
	shape := r.api.Shapes[owner]
	ref := apiRef{Shape: r.shapeName(target), Sensitive: r.trait(traits, "Sensitive") != nil}
	if shape.Members == nil {
		shape.Members = map[string]apiRef{}
	}
	shape.Members[literal(name)] = ref
	shape.Member, shape.Key, shape.Value = shape.Members["member"], shape.Members["key"], shape.Members["value"]
	r.api.Shapes[owner] = shape
}

func (r schemaReader) trait(traits []ast.Expr, name string) ast.Node {
	for _, expr := range traits {
		for lit := range nodes[*ast.CompositeLit](r.resolve(expr)) {
			if t, ok := lit.Type.(*ast.SelectorExpr); ok && t.Sel.Name == name {
				return lit
			}
		}
	}
	return nil
}
