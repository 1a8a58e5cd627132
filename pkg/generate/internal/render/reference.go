package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

const referenceIntro = `<!-- %s -->

# %s API

The kinds of ` + "`%s/v1alpha1`" + `. ` + "`kubectl explain`" + ` gives each field's whole description.

Every kind also has ` + "`spec.connection`, `spec.substitutions`, `status.conditions`, `status.observed` and `status.ackResourceMetadata`" + `.
A reference is ` + "`{from: {name, namespace}}`" + `, and a secret ` + "`{name, namespace, key}`" + `. AWS does not report a write-only field,
so its drift goes unseen. A field that protects keeps AWS's value when it is removed from spec:
weakening it takes an explicit value.
`

// Shortfalls says what a service's API seems to offer, and its kinds lack.
type Shortfalls struct {
	// Gaps is by kind.
	Gaps    map[string][]string
	LeftOut []string
}

func appendList(page []byte, heading string, items []string) []byte {
	if len(items) > 0 {
		page = fmt.Appendf(page, "\n%s\n\n", heading)
	}
	for _, item := range items {
		page = fmt.Appendf(page, "- %s\n", asText(item))
	}
	return page
}

// Reference returns a service's API reference, in Markdown. Each nested type is listed once.
func Reference(service *bind.Service, lacks Shortfalls) []byte {
	page := fmt.Appendf(nil, referenceIntro, output.Marker, asText(service.Model.Title), Group(service.Model.Name()))
	for _, kind := range service.Kinds {
		page = fmt.Appendf(page, "\n## %s\n\n%s\n\n%s\n", kind.Name, asText(kind.Doc), safeguards(kind))
		page = append(page, "| field | type | notes | description |\n|---|---|---|---|\n"...)
		for _, side := range []struct {
			root   string
			fields []*api.Field
		}{{"spec.", kind.Spec.Fields}, {"status.", kind.Status.Fields}} {
			for _, field := range side.fields {
				path := side.root + field.JSON
				page = fmt.Appendf(page, "| `%s` | %s | %s | %s |\n", path, typeName(field.Type), notes(kind, path, field),
					firstSentence(field.Doc))
			}
		}
		page = appendList(page, "The API seems to offer more than this kind does:", lacks.Gaps[kind.Name])
	}
	page = appendList(page, "## Left out", lacks.LeftOut)
	if len(service.Structs) > 0 {
		page = append(page, "\n## Types\n"...)
	}
	for _, s := range service.Structs {
		page = fmt.Appendf(page, "\n### %s\n\n", s.Name)
		switch {
		case len(s.Fields) == 0:
			page = append(page, "It has no fields: write `{}`.\n"...)
			continue
		case s.Union:
			page = append(page, "Set at most one field.\n\n"...)
		}
		page = append(page, "| field | type | description |\n|---|---|---|\n"...)
		for _, field := range s.Fields {
			page = fmt.Appendf(page, "| `%s` | %s | %s |\n", field.JSON, typeName(field.Type), firstSentence(field.Doc))
		}
	}
	return page
}

// safeguards lists what deleting the object does, and which fields protect.
func safeguards(kind *bind.Kind) string {
	if note := observeOnlyNote(kind); note != "" {
		return "- " + asText(note) + "\n"
	}
	const cautious = " That is the cautious answer, since generator.yaml does not set `%s`."
	data := fmt.Sprintf("- By default, deleting the object %s. If the resource vanishes, %s.",
		kind.Data.OnDelete(), kind.Data.IfVanished())
	if !kind.DataStated {
		data += fmt.Sprintf(cautious, "data")
	}
	protects := "- No field protects."
	switch {
	case !kind.ProtectsStated:
		protects = "- Every field protects." + fmt.Sprintf(cautious, "protects")
	case len(kind.Protects) > 0:
		protects = "- Fields that protect: `" + strings.Join(kind.Protects, "`, `") + "`."
	}
	return data + "\n" + protects + "\n"
}

func notes(kind *bind.Kind, path string, field *api.Field) string {
	var all []string
	for _, policy := range kind.Policies {
		if inner, nested := strings.CutPrefix(policy.Path, path+"."); nested && policy.Immutable {
			all = append(all, "`"+inner+"` is immutable")
		}
		if policy.Path != path {
			continue
		}
		for _, leaf := range policy.WriteOnlyBelow {
			all = append(all, "`"+strings.TrimLeft(strings.TrimPrefix(leaf, path), "[]{}.")+"` is write-only")
		}
		for note, holds := range map[string]bool{"required": policy.Required, "immutable": policy.Immutable || policy.Identity, "write-only": policy.WriteOnly} {
			if holds {
				all = append(all, note)
			}
		}
	}
	if field.Reference != nil {
		all = append(all, "sets `"+field.Reference.Into.JSON+"`")
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func typeName(t *api.Type) string {
	byForm := map[api.Form]string{
		api.IntegerText: "integer or string", api.BooleanText: "boolean or string", api.TagsForm: "tags",
		api.ReferenceForm: "reference", api.SecretForm: "secret", api.SecretTargetForm: "key of a Secret",
	}
	if name, ok := byForm[t.Form]; ok {
		return name
	}
	switch t.Kind {
	case model.List, model.Map:
		return t.Kind.String() + " of " + typeName(t.Elem)
	case model.Struct:
		return fmt.Sprintf("[%s](#%s)", t.Struct.Name, strings.ToLower(t.Struct.Name))
	case model.Bool:
		return "boolean"
	case model.Int8, model.Int16, model.Int32, model.Int64:
		return "integer"
	case model.Float32, model.Float64:
		return "number"
	case model.Blob:
		return "base64"
	case model.Document:
		return "any JSON"
	}
	return t.Kind.String()
}

var (
	sentenceEnd = regexp.MustCompile(`\.\s+[A-Z]`)
	markup      = regexp.MustCompile("[\\\\`*_\\[\\]<>|#&~]")
)

func firstSentence(doc string) string {
	doc, _, _ = strings.Cut(doc, "\n\n")
	if end := sentenceEnd.FindStringIndex(doc); end != nil {
		doc = doc[:end[0]+1]
	}
	return asText(doc)
}

// asText puts text on one line, and keeps it from being read as markup.
func asText(text string) string {
	return markup.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}
