package rules

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/wafv2/apis/v1alpha1"
)

// Respell gives AWS's rules the letter case that spec has for headers and query arguments, at any depth.
func Respell(observed, desired []api.Rule) {
	for _, wanted := range desired {
		names := caselessNames(wanted)
		for _, have := range caselessNames(namesake(observed, wanted)) {
			isSame := func(name *string) bool { return strings.EqualFold(*name, *have) }
			if index := slices.IndexFunc(names, isSame); index >= 0 {
				*have = *names[index]
				names = slices.Delete(names, index, index+1)
			}
		}
	}
}

func namesake(rules []api.Rule, rule api.Rule) api.Rule {
	named := func(other api.Rule) bool { return convert.Value(other.Name) == convert.Value(rule.Name) }
	return convert.Value(convert.Find(rules, named))
}

// Differ reports whether a rule of spec is made of other objects than AWS's. WAF says much by an empty one, such as
// block or uriPath, and the usual comparison sees neither those nor what spec leaves out.
func Differ(observed, desired []api.Rule) bool {
	return slices.ContainsFunc(desired, func(wanted api.Rule) bool {
		return outline(asJSON(wanted)) != outline(asJSON(namesake(observed, wanted)))
	})
}

func asJSON(rule api.Rule) (value any) {
	text, _ := json.Marshal(rule) // It was decoded from JSON.
	_ = json.Unmarshal(text, &value)
	return value
}

// outline spells out the objects in a value, in no order. It leaves out plain values, which AWS may fill in.
func outline(value any) string {
	var inner []string
	switch value := value.(type) {
	case []any:
		inner = slices.DeleteFunc(convert.Slice(value, outline), func(text string) bool { return text == "" })
		slices.Sort(inner)
		return strings.Join(inner, ",")
	case map[string]any:
		for key, field := range value {
			// A reference has become the ARN beside it.
			if text := outline(field); text != "" && !strings.HasSuffix(key, "Ref") {
				inner = append(inner, key+":"+text)
			}
		}
		slices.Sort(inner)
		return "{" + strings.Join(inner, ",") + "}"
	}
	return ""
}
