package model

import (
	"cmp"
	"go/ast"
	"strings"
)

func (s *sdkSource) isError(typeName string) bool {
	return s.types.funcs[typeName+".ErrorCode"] != nil
}

// addErrors takes codes from the SDK, which is newer, and from the model
// which operation returns which.
func (s *sdkSource) addErrors(svc *Service, api, schemas *apiModel) {
	modelled, current := errorTraits(api), errorTraits(schemas)
	byName := map[string]Error{}
	for _, name := range sortedKeys(s.types.types) {
		if !s.isError(name) {
			continue
		}
		defaultCode := cmp.Or(stringLiterals(s.types.body(name + ".ErrorCode"))...)
		if defaultCode == name {
			defaultCode = ""
		}
		byName[name] = Error{
			Name:       name,
			Code:       cmp.Or(current[name].Code, defaultCode, modelled[name].Code, name),
			HTTPStatus: cmp.Or(current[name].HTTPStatusCode, modelled[name].HTTPStatusCode),
		}
		svc.Errors = append(svc.Errors, byName[name])
	}
	declared := s.deserializedErrors()
	listsByOperation, inModel := len(declared) > 0, map[string]bool{}
	for name, op := range api.Operations {
		inModel[exported(name)] = true
		for _, ref := range op.Errors {
			declared[exported(name)] = append(declared[exported(name)], exported(ref.Shape))
		}
	}
	for _, op := range svc.Operations {
		for _, name := range declared[op.Name] {
			if e, ok := byName[name]; ok {
				op.Errors = append(op.Errors, e)
			}
		}
		op.Errors, op.ErrorsUnknown = sortErrors(op.Errors), !listsByOperation && !inModel[op.Name]
	}
}

func errorTraits(api *apiModel) map[string]apiError {
	traits := map[string]apiError{}
	for _, name := range sortedKeys(api.Shapes) {
		if e := api.Shapes[name].Error; e != (apiError{}) {
			traits[exported(name)] = e
		}
	}
	return traits
}

// deserializedErrors lists each operation's errors in SDK versions that have
// a deserializer for each. Those with schemas keep no such list.
func (s *sdkSource) deserializedErrors() map[string][]string {
	declared := map[string][]string{}
	for key := range s.service.funcs {
		_, op, ok := strings.Cut(key, "_deserializeOpError")
		if !ok {
			continue
		}
		for call := range nodes[*ast.CallExpr](s.service.body(key)) {
			if _, name, ok := strings.Cut(identName(call.Fun), "_deserializeError"); ok {
				declared[op] = append(declared[op], name)
			}
		}
	}
	return declared
}
