package model

import (
	"go/ast"
	"go/token"
	"iter"
	"strconv"
)

// nodes yields every node of type T under root, in source order.
func nodes[T ast.Node](root ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		if root == nil {
			return
		}
		for node := range ast.Preorder(root) {
			if match, ok := node.(T); ok && !yield(match) {
				return
			}
		}
	}
}

// identName returns x for x, *x and &x, and otherwise "".
func identName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.StarExpr:
		return identName(e.X)
	case *ast.UnaryExpr:
		return identName(e.X)
	}
	return ""
}

// dottedName returns a.b.c for that chain of selectors, and otherwise "".
func dottedName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		if parent := dottedName(e.X); parent != "" {
			return parent + "." + e.Sel.Name
		}
	}
	return ""
}

// literal returns the value of a string or number literal, and otherwise "".
func literal(expr ast.Expr) string {
	lit, ok := expr.(*ast.BasicLit)
	if !ok {
		return ""
	}
	if lit.Kind != token.STRING {
		return lit.Value
	}
	text, _ := strconv.Unquote(lit.Value) // The parser has checked it.
	return text
}

func stringLiterals(root ast.Node) []string {
	var values []string
	for lit := range nodes[*ast.BasicLit](root) {
		if lit.Kind == token.STRING {
			values = append(values, literal(lit))
		}
	}
	return values
}

// fieldValue returns the value of the first "key: value" under root, or nil.
func fieldValue(root ast.Node, key string) ast.Expr {
	for pair := range nodes[*ast.KeyValueExpr](root) {
		if identName(pair.Key) == key {
			return pair.Value
		}
	}
	return nil
}
