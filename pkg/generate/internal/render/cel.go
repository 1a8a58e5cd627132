package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
)

// rule is a CEL rule on the root of an object. On spec, removing spec would get round it.
type rule struct{ Rule, Message, FieldPath string }

// unpinned holds until a resource may exist, so that a typo can be fixed before then.
const unpinned = "!has(oldSelf.status) || !has(oldSelf.status.ackResourceMetadata)"

const differs = "has(oldSelf.status.ownership) && has(oldSelf.status.ownership.immutableDiffers)"

// filled lets a field go from an adopted spec, and come back: kubectl replace takes out all that adoption wrote.
const filled = "has(oldSelf.status.ownership) && has(oldSelf.status.ownership.filled) && " +
	"has(oldSelf.status.ownership.filled.fields)"

const refusal = " is immutable once the resource exists. To replace the resource, apply a second object " +
	"with another name, in AWS too, move any data, then delete this one"

// accountField matches the names under which AWS's APIs take an account's id.
var accountField = regexp.MustCompile(`(?i)(account|catalog|registry)ID$`)

var celKeywords = []string{
	"as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in",
	"let", "loop", "namespace", "null", "package", "return", "true", "var", "void", "while",
}

func immutabilityRules(kind *bind.Kind) []rule {
	var rules []rule
	for _, policy := range kind.Policies {
		if !policy.Identity && !policy.Immutable || typeless(policy.Field) {
			continue
		}
		wasSet, before := celField("oldSelf", policy.Path)
		isSet, after := celField("self", policy.Path)
		// A field that can be read back may be added later, and corrected if the controller finds it wrong.
		text := fmt.Sprintf("%s || !(%s) || (%s && %s == %s) || (%s)", unpinned, wasSet, isSet, after, before, differs)
		if policy.Identity || policy.WriteOnly {
			text = fmt.Sprintf("%s || ((%s) ? (%s && %s == %s) : !(%s))", unpinned, wasSet, isSet, after, before, isSet)
		}
		// Each further case stands by itself, by which a comparison of CRDs can tell that a rule is looser.
		for _, allowed := range referenceEdits(kind, policy) {
			text += " || (" + allowed + ")"
		}
		if !policy.WriteOnly {
			text += fmt.Sprintf(" || (%s && !(%s && %s))", filled, wasSet, isSet)
		}
		// Left out, such a field means the object's own account, so writing that in or taking it out changes nothing.
		if policy.Identity && !policy.Required && accountField.MatchString(policy.Path) {
			text += fmt.Sprintf(" || (has(%[1]s) && ((%[2]s) ? !(%[4]s) && %[3]s == %[1]s : %[4]s && %[5]s == %[1]s))",
				"oldSelf.status.ackResourceMetadata.ownerAccountID", wasSet, before, isSet, after)
		}
		for _, allowed := range substitutionEdits(policy) {
			if !strings.Contains(text, allowed) {
				text += " || (" + allowed + ")"
			}
		}
		rules = append(rules, rule{text, policy.Path + refusal, "." + policy.Path})
	}
	return rules
}

// celField returns the test that a path is set, and its value.
func celField(root, path string) (has, value string) {
	var tests []string
	value = root
	for name := range strings.SplitSeq(path, ".") {
		name = strings.ReplaceAll(name, "__", "__underscores__")
		if slices.Contains(celKeywords, name) {
			name = "__" + name + "__"
		}
		value += "." + name
		tests = append(tests, "has("+value+")")
	}
	return strings.Join(tests, " && "), value
}
