package secrets

import (
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Values is what one pass read from Secrets. The zero Values holds none.
type Values struct {
	kind        *parts.Kind
	byReference map[string]string
}

// Reveal returns a spec with the values put in, where core.SecretKeyReference looks for them.
func (v Values) Reveal(spec tree.Value) tree.Value {
	return v.replace(spec, func(reference, value tree.Value) tree.Value { return reference.WithField("resolved", value) })
}

func (v Values) replace(spec tree.Value, change func(reference, value tree.Value) tree.Value) tree.Value {
	if len(v.byReference) == 0 {
		return spec
	}
	return eachReference(v.kind, spec, func(_ parts.Field, reference tree.Value) tree.Value {
		return change(reference, tree.String(base64.StdEncoding.EncodeToString([]byte(v.byReference[reference.JSON()]))))
	})
}

// Hide takes the values out of a message, in each spelling in which AWS may have quoted them.
func (v Values) Hide(message string) string {
	var texts []string
	for _, value := range v.byReference {
		texts = slices.Concat(texts, spellings(value), spellings(strings.TrimSpace(value)))
	}
	// Longest first, or a value that starts another would leave the rest of that one showing.
	slices.SortFunc(texts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, text := range texts {
		if text != "" {
			pairs = append(pairs, text, "[hidden]")
		}
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

func spellings(value string) []string {
	unquoted := func(text string) string { return text[1 : len(text)-1] }
	var asXML strings.Builder
	_ = xml.EscapeText(&asXML, []byte(value)) // A Builder takes every write.
	return []string{
		value, unquoted(strconv.Quote(value)), unquoted(tree.String(value).JSON()), asXML.String(),
		url.QueryEscape(value), url.PathEscape(value), base64.StdEncoding.EncodeToString([]byte(value)),
	}
}
