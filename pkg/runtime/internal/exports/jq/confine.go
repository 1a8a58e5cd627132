package jq

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

// A time limit does not bound memory: in jq one step can ask for gigabytes. So a path may use only
// steps whose result is in proportion to their input, and each result is charged to a budget.
const (
	maxHandledBytes   = 8 << 20
	bytesPerValue     = 16
	maxSeparatorBytes = 16
	chargeFunction    = "_charge"
)

var errTooMuchData = fmt.Errorf("it handles more than %d MiB of data", maxHandledBytes>>20)

var functions = []string{
	"ascii_downcase", "ascii_upcase", "contains", "empty", "endswith", "first", "fromjson", "has", "join", "keys", "last", "length",
	"ltrimstr", "map", "not", "rtrimstr", "select", "sort", "split", "startswith", "test", "to_entries", "tojson", "tonumber", "tostring",
}

var operators = []gojq.Operator{
	gojq.OpPipe, gojq.OpComma, gojq.OpAlt, gojq.OpAdd, gojq.OpSub, gojq.OpAnd, gojq.OpOr,
	gojq.OpEq, gojq.OpNe, gojq.OpGt, gojq.OpLt, gojq.OpGe, gojq.OpLe,
}

// confine refuses what is not allowed, and rewrites each expression e as (e | _charge).
func confine(query *gojq.Query) error {
	if err := check(query); err != nil {
		return err
	}
	for _, child := range children(reflect.ValueOf(*query)) {
		if err := confine(child); err != nil {
			return err
		}
	}
	// Inside "text \(e)", gojq tells the text from e by its being a literal.
	if _, literal := literalText(query); !literal {
		charge := &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: chargeFunction}}}
		*query = gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeQuery, Query: &gojq.Query{Left: new(*query), Op: gojq.OpPipe, Right: charge}}}
	}
	return nil
}

func check(query *gojq.Query) error {
	term := query.Term
	switch {
	case query.Meta != nil, len(query.Imports) > 0, len(query.FuncDefs) > 0, len(query.Patterns) > 0:
		return errors.New("modules, def and variables are not allowed")
	case term == nil && query.Left == nil:
		return errors.New("it is empty")
	case term == nil && !slices.Contains(operators, query.Op):
		return fmt.Errorf("the operator %s is not allowed", query.Op)
	case term == nil:
		return nil
	case term.Reduce != nil, term.Foreach != nil, term.Label != nil:
		return errors.New("reduce, foreach and label are not allowed")
	case term.Func == nil:
		return nil
	case !slices.Contains(functions, term.Func.Name):
		return fmt.Errorf("%s is not allowed: a field starts with a dot, and the functions are %s", term.Func.Name, strings.Join(functions, ", "))
	case term.Func.Name == "join" && len(term.Func.Args) == 1:
		if separator, literal := literalText(term.Func.Args[0]); !literal || len(separator) > maxSeparatorBytes {
			return fmt.Errorf("join takes a literal string of at most %d bytes", maxSeparatorBytes)
		}
	}
	return nil
}

func literalText(query *gojq.Query) (string, bool) {
	term := query.Term
	if term == nil || term.Type != gojq.TermTypeString || len(term.Str.Queries) > 0 || len(term.SuffixList) > 0 {
		return "", false
	}
	return term.Str.Str, true
}

// children finds the nearest expressions below a node. It reflects so that no syntax can hide one.
func children(node reflect.Value) []*gojq.Query {
	var found []*gojq.Query
	switch node.Kind() {
	case reflect.Pointer:
		if query, ok := reflect.TypeAssert[*gojq.Query](node); ok && query != nil {
			return []*gojq.Query{query}
		}
		return children(node.Elem())
	case reflect.Struct:
		for i := range node.NumField() {
			found = append(found, children(node.Field(i))...)
		}
	case reflect.Slice:
		for i := range node.Len() {
			found = append(found, children(node.Index(i))...)
		}
	}
	return found
}

// budget is the bytes that one evaluation has handled.
type budget int

func (b *budget) exceeded() bool { return *b > maxHandledBytes }

func (b *budget) option() gojq.CompilerOption {
	return gojq.WithFunction(chargeFunction, 0, 0, func(value any, _ []any) any {
		if b.charge(value); b.exceeded() {
			return errTooMuchData
		}
		return value
	})
}

func (b *budget) charge(value any) {
	if *b += bytesPerValue; b.exceeded() {
		return
	}
	switch value := value.(type) {
	case string:
		*b += budget(len(value))
	case []any:
		for _, item := range value {
			b.charge(item)
		}
	case map[string]any:
		for key, item := range value {
			*b += budget(len(key))
			b.charge(item)
		}
	}
}
