package runtime

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestEveryReasonIsInTroubleshooting(t *testing.T) {
	page, err := os.ReadFile("../../docs/troubleshooting.md")
	if err != nil {
		t.Fatal(err)
	}
	inCode := reasonsIn(parseTree(t, "internal"))
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\|").FindAllSubmatch(page, -1) {
		if reason := string(row[1]); inCode[reason] {
			delete(inCode, reason)
		} else {
			t.Errorf("docs/troubleshooting.md has a row for %s, which is no reason in the code or has a row already", reason)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(inCode)) {
		t.Errorf("docs/troubleshooting.md has no row for the reason %s", reason)
	}
}

// parseTree returns every node of the Go files under a folder, tests aside.
func parseTree(t *testing.T, folder string) []ast.Node {
	var nodes []ast.Node
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			nodes = slices.AppendSeq(nodes, ast.Preorder(file))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return nodes
}

// reasonsIn finds the texts given to a constant, variable, field or parameter whose name starts with "reason".
func reasonsIn(nodes []ast.Node) map[string]bool {
	parameters := map[string][][]*ast.Ident{}
	declare := func(name ast.Expr, function *ast.FuncType) {
		var names []*ast.Ident
		for _, field := range function.Params.List {
			names = append(names, field.Names...)
		}
		parameters[lastName(name)] = append(parameters[lastName(name)], names)
	}
	for _, node := range nodes {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declare(node.Name, node.Type)
		case *ast.AssignStmt:
			if function, ok := node.Rhs[0].(*ast.FuncLit); ok {
				declare(node.Lhs[0], function.Type)
			}
		}
	}
	reasons := map[string]bool{}
	for _, node := range nodes {
		switch node := node.(type) {
		case *ast.ValueSpec:
			noteReasons(reasons, node.Names, node.Values)
		case *ast.AssignStmt:
			noteReasons(reasons, node.Lhs, node.Rhs)
		case *ast.KeyValueExpr:
			noteReasons(reasons, []ast.Expr{node.Key}, []ast.Expr{node.Value})
		case *ast.CallExpr:
			for _, names := range parameters[lastName(node.Fun)] {
				noteReasons(reasons, names, node.Args)
			}
		}
	}
	return reasons
}

var oneWord = regexp.MustCompile(`^[A-Z]\w+$`)

func noteReasons[Name ast.Expr](reasons map[string]bool, names []Name, values []ast.Expr) {
	for i := range min(len(names), len(values)) {
		if literal, ok := values[i].(*ast.BasicLit); ok && strings.HasPrefix(strings.ToLower(lastName(names[i])), "reason") {
			if text, err := strconv.Unquote(literal.Value); err == nil && oneWord.MatchString(text) {
				reasons[text] = true
			}
		}
	}
}

func lastName(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression.Name
	case *ast.SelectorExpr:
		return expression.Sel.Name
	}
	return ""
}
