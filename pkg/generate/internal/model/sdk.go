package model

import (
	"go/ast"
	"slices"
	"strings"
)

// readSDK builds the service from the SDK's source, and adds the model's traits.
func readSDK(svc *Service, api *apiModel, dir string) error {
	src, err := parseSDK(dir)
	if err != nil {
		return err
	}
	types := newTypeReader(src, svc.Shapes)
	types.readTypesPackage()
	for _, key := range sortedKeys(src.service.funcs) {
		name, isMethod := strings.CutPrefix(key, "Client.")
		if !isMethod || src.service.types[name+"Input"].expr == nil || src.service.types[name+"Output"].expr == nil {
			continue
		}
		op := &Operation{
			Name:   name,
			Doc:    readComment(src.service.funcs[key].Doc).text,
			Input:  types.topLevel(name + "Input"),
			Output: types.topLevel(name + "Output"),
			Paging: src.paging(name),
		}
		src.markIdempotencyToken(op)
		svc.Operations[name] = op
	}
	if types.err != nil {
		return types.err
	}
	svc.PathStyle = slices.ContainsFunc(src.service.types["Options"].fields(), func(f *ast.Field) bool {
		return len(f.Names) == 1 && f.Names[0].Name == "UsePathStyle"
	})
	svc.CBORSchema = src.cborSchema()
	schemas := src.readSchemas(svc)
	addTraits(svc, api)
	addTraits(svc, schemas)
	src.addErrors(svc, api, schemas)
	svc.Waiters = src.waitersBeyond(api, svc)
	return nil
}

// cborSchema finds X in "rpcv2.NewCBOR(schemas.X)".
func (s *sdkSource) cborSchema() string {
	for call := range nodes[*ast.CallExpr](s.service.body("New")) {
		if dottedName(call.Fun) == "rpcv2.NewCBOR" && len(call.Args) > 0 {
			return strings.TrimPrefix(dottedName(call.Args[0]), "schemas.")
		}
	}
	return ""
}

// paging follows the token through NextPage: "params.In = p.token", then
// "p.token = result.Out". Of several tokens it gives the first.
func (s *sdkSource) paging(op string) *Paging {
	if s.service.funcs["New"+op+"Paginator"] == nil {
		return nil
	}
	inputs := map[string]string{}
	for assign := range nodes[*ast.AssignStmt](s.service.body(op + "Paginator.NextPage")) {
		left, right := dottedName(assign.Lhs[0]), dottedName(assign.Rhs[0])
		if in, ok := strings.CutPrefix(left, "params."); ok && strings.HasPrefix(right, "p.") {
			inputs[right] = in
		}
		if out, ok := strings.CutPrefix(right, "result."); ok && inputs[left] != "" {
			return &Paging{InputToken: inputs[left], OutputToken: out}
		}
	}
	return nil
}

// markIdempotencyToken finds the member that the SDK's middleware fills in.
func (s *sdkSource) markIdempotencyToken(op *Operation) {
	for assign := range nodes[*ast.AssignStmt](s.service.body("idempotencyToken_initializeOp" + op.Name + ".HandleInitialize")) {
		if name, ok := strings.CutPrefix(dottedName(assign.Lhs[0]), "input."); ok && op.Input.Member(name) != nil {
			op.Input.Member(name).IdempotencyToken = true
		}
	}
}
