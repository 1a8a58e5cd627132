package api

import (
	"encoding/json"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Comparisons maps the values of compare to the runtime's constants.
var Comparisons = map[string]string{
	"exact": "CompareExact", "json": "CompareJSON", "policy": "ComparePolicy", "ignoreCase": "CompareIgnoreCase", "cidr": "CompareCIDR", "key": "CompareKey",
	"atLeast": "CompareAtLeast", "version": "CompareVersion", "yaml": "CompareYAML", "looseJSON": "CompareLooseJSON",
	"dnsName": "CompareDNSName", "id": "CompareID", "nameOrARN": "CompareNameOrARN",
}

// CheckPolicy checks a configured policy against a field's type, and returns it merged with the field's own.
func CheckPolicy(field *Field, policy config.Policy, pos config.Pos) (config.Policy, error) {
	inner, _ := field.Type.Innermost()
	switch {
	case policy.Compare != "" && Comparisons[policy.Compare] == "":
		return policy, pos.In("compare").Errorf("compare must be one of %s", strings.Join(slices.Sorted(maps.Keys(Comparisons)), ", "))
	case policy.Equal != "" && (policy.Compare != "" || !token.IsIdentifier(policy.Equal)):
		return policy, pos.In("equal").Errorf("equal must name a Go function, and stands instead of compare")
	case policy.Compare == "atLeast" && field.Type.Kind != model.Int32 && field.Type.Kind != model.Int64:
		return policy, pos.In("compare").Errorf("%s is not an integer", field.JSON)
	case policy.Compare+policy.Equal != "" && policy.Compare != "atLeast" && !inner.IsText():
		return policy, pos.Errorf("%s holds no text to compare", field.JSON)
	case policy.Ordered && !field.Type.IsList():
		return policy, pos.In("ordered").Errorf("%s is not a list", field.JSON)
	case policy.Atomic && field.Type.Struct == nil:
		return policy, pos.In("atomic").Errorf("%s is not an object", field.JSON)
	}
	if policy.Default != nil {
		text, ok := LiteralJSON(*policy.Default, field.Type)
		if !ok {
			return policy, pos.In("default").Errorf("%s does not fit the type of %s", policy.Default.JSON, field.JSON)
		}
		policy.Default = &config.Literal{JSON: text}
	}
	own := field.Policy
	policy.Sensitive, policy.Ordered, policy.Atomic = policy.Sensitive || own.Sensitive, policy.Ordered || own.Ordered, policy.Atomic || own.Atomic
	if policy.Compare+policy.Equal == "" {
		policy.Compare, policy.Equal = own.Compare, own.Equal
	}
	if policy.Default == nil {
		policy.Default = own.Default
	}
	return policy, nil
}

// LiteralJSON returns a literal as JSON of type t. For a string, that is the text as it was typed.
func LiteralJSON(literal config.Literal, t *Type) (string, bool) {
	if t.IsText() && !literal.IsList && len(literal.Texts) == 1 {
		text, err := json.Marshal(literal.Texts[0])
		return string(text), err == nil
	}
	return literal.JSON, fits([]byte(literal.JSON), t)
}

func fits(text json.RawMessage, t *Type) bool {
	switch t.Kind {
	case model.Document:
		return true
	case model.String, model.Time, model.Blob:
		return json.Unmarshal(text, new(string)) == nil
	case model.Bool:
		return json.Unmarshal(text, new(bool)) == nil
	case model.Float32, model.Float64:
		return json.Unmarshal(text, new(float64)) == nil
	case model.List:
		var items []json.RawMessage
		return json.Unmarshal(text, &items) == nil && !slices.ContainsFunc(items, func(item json.RawMessage) bool { return !fits(item, t.Elem) })
	case model.Map, model.Struct:
		var values map[string]json.RawMessage
		ok := json.Unmarshal(text, &values) == nil
		for key, value := range values {
			if t.Struct == nil {
				ok = ok && fits(value, t.Elem)
			} else {
				ok = ok && t.Struct.Field(key) != nil && fits(value, t.Struct.Field(key).Type)
			}
		}
		return ok
	}
	_, err := strconv.ParseInt(string(text), 10, 64)
	return err == nil
}
