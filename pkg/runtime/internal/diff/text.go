package diff

import (
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/engineversion"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var typePrefix = regexp.MustCompile(`^/\w+/`)

func (p Policies) sameText(path tree.Path, desired, observed string) bool {
	if desired == observed {
		return true
	}
	// The policy of a list or map applies to its items.
	field := p[tree.Path(strings.TrimRight(string(path), "[]{}"))]
	if field.Equal != nil {
		return field.Equal(desired, observed)
	}
	switch field.Compare {
	case parts.CompareJSON:
		return sameJSON(desired, observed, dropNullMembers)
	case parts.CompareLooseJSON:
		return sameJSON(desired, observed, quoteScalars)
	case parts.ComparePolicy:
		return samePolicy(desired, observed)
	case parts.CompareIgnoreCase:
		return strings.EqualFold(desired, observed)
	case parts.CompareDNSName:
		return strings.EqualFold(strings.TrimSuffix(desired, "."), strings.TrimSuffix(observed, "."))
	case parts.CompareID:
		return typePrefix.ReplaceAllString(desired, "") == typePrefix.ReplaceAllString(observed, "")
	case parts.CompareNameOrARN:
		return endsIn(observed, desired) || endsIn(desired, observed)
	case parts.CompareKey:
		return namesKey(observed, desired) || namesKey(desired, observed) || IsKeyAlias(desired) && IsKeyARN(observed)
	case parts.CompareCIDR:
		return field.Compare.Canonical(desired) == field.Compare.Canonical(observed)
	case parts.CompareVersion:
		return engineversion.Satisfies(desired, observed)
	case parts.CompareYAML:
		return yamlMeaning(desired) == yamlMeaning(observed)
	}
	return false
}

// IsKeyAlias reports whether an encryption key is given by an alias, or by the ARN of one.
func IsKeyAlias(key string) bool {
	return strings.HasPrefix(key, "alias/") || strings.Contains(key, ":alias/")
}

// IsKeyARN reports whether an encryption key is given by its own ARN.
func IsKeyARN(key string) bool { return strings.Contains(key, ":key/") }

// endsIn reports whether a text is an ARN whose last parts are a name.
func endsIn(arn, name string) bool {
	return strings.HasPrefix(arn, "arn:") && name != "" &&
		(strings.HasSuffix(arn, ":"+name) || strings.HasSuffix(arn, "/"+name))
}

// namesKey reports whether an ARN is that of a key's id or of an alias.
func namesKey(arn, name string) bool {
	return strings.HasSuffix(arn, ":key/"+name) || strings.HasPrefix(name, "alias/") && strings.HasSuffix(arn, ":"+name)
}

// sameJSON compares the texts that the documents encode to, so that 1.0 is 1.
func sameJSON(desired, observed string, canonical func(tree.Value) tree.Value) bool {
	a, errA := tree.Parse(desired)
	b, errB := tree.Parse(observed)
	return errA == nil && errB == nil && canonical(a).JSON() == canonical(b).JSON()
}

// dropNullMembers keeps a null in a list, where a filter gives it a meaning.
func dropNullMembers(v tree.Value) tree.Value {
	if !v.IsList() {
		return v.Update("{}", dropNullMembers)
	}
	items := v.Items()
	for index, item := range items {
		items[index] = dropNullMembers(item)
	}
	return tree.List(items...)
}

func yamlMeaning(text string) string {
	switch parsed, err := yaml.YAMLToJSON([]byte(text)); {
	case err != nil:
		return text
	case string(parsed) != "null":
		return string(parsed)
	}
	return "{}"
}

// quoteScalars turns numbers and booleans into text: AWS takes "5" and gives back 5, or the reverse.
func quoteScalars(v tree.Value) tree.Value {
	switch {
	case v.IsList():
		return v.Update("[]", quoteScalars)
	case v.IsObject():
		return v.Update("{}", quoteScalars)
	}
	return tree.String(v.Text())
}
