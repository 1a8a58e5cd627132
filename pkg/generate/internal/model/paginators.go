package model

import (
	"encoding/json"
	"strings"
)

// apiPages holds each token as a path or a list of paths.
type apiPages struct {
	InputToken  json.RawMessage `json:"input_token"`
	OutputToken json.RawMessage `json:"output_token"`
}

// readPaginators keeps what the SDK would generate a paginator for: one token
// each way, named by a plain path and not by an expression.
func readPaginators(api *apiModel, svc *Service) error {
	file := struct {
		Pagination map[string]apiPages `json:"pagination"`
	}{api.pagination}
	if err := readCompanion(api, "paginators-1.json", &file); err != nil {
		return err
	}
	for _, name := range sortedKeys(file.Pagination) {
		op := svc.Operations[exported(name)]
		if op == nil {
			continue
		}
		tokens := file.Pagination[name]
		in, out := tokenPath(op.Input, tokens.InputToken), tokenPath(op.Output, tokens.OutputToken)
		if in != "" && out != "" {
			op.Paging = &Paging{InputToken: in, OutputToken: out}
		}
	}
	return nil
}

func tokenPath(shape *Shape, token json.RawMessage) string {
	var path string
	if json.Unmarshal(token, &path) != nil {
		return ""
	}
	steps := strings.Split(path, ".")
	for i, step := range steps {
		m := findMember(shape, step)
		if m == nil {
			return ""
		}
		steps[i], shape = m.Name, m.Shape
	}
	return strings.Join(steps, ".")
}
