package render

import (
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

type typed = *api.Type

// Group returns a service's API group.
func Group(service string) string { return service + ".services.k8s.aws" }

// APIs returns the files of the API package, by base name.
func APIs(service *bind.Service) (map[string][]byte, error) {
	files := map[string][]byte{}
	var err error
	group := struct {
		*bind.Service
		Group string
	}{service, Group(service.Model.Name())}
	if files["groupversion.go"], err = execute("groupversion.go.tmpl", group); err != nil {
		return nil, err
	}
	if files["shapes.go"], err = execute("shapes.go.tmpl", service.Structs); err != nil {
		return nil, err
	}
	for _, kind := range service.Kinds {
		data := struct {
			*bind.Kind
			Doc   string
			Rules []rule
		}{kind, kind.Doc, immutabilityRules(kind)}
		if note := observeOnlyNote(kind); note != "" {
			data.Doc += "\n\n" + note
		}
		// The suffix keeps a kind's name from reading as a build constraint, such as _test or _windows.
		if files[names.Snake(kind.Name)+"_types.go"], err = execute("kind.go.tmpl", data); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// valueType returns the Go type of one value. qualifier stands before the API package's own names.
func valueType(t *api.Type, qualifier string) string {
	switch t.Form {
	case api.IntegerText, api.BooleanText:
		return "core.Scalar"
	case api.TagsForm:
		return "core.Tags"
	case api.ReferenceForm:
		return "core.Reference"
	case api.SecretForm, api.SecretTargetForm:
		return "core.SecretKeyReference"
	}
	switch t.Kind {
	case model.List:
		return "[]" + valueType(t.Elem, qualifier)
	case model.Map:
		return "map[string]" + valueType(t.Elem, qualifier)
	case model.Struct:
		return qualifier + t.Struct.Name
	case model.Time:
		return "metav1.Time"
	case model.Blob:
		return "[]byte"
	case model.Document:
		return "runtime.RawExtension"
	}
	return t.Kind.String()
}

// nilable reports whether values of a kind can be nil without a pointer.
func nilable(kind model.Kind) bool {
	return kind == model.List || kind == model.Map || kind == model.Blob
}

// fieldType returns the Go type of a field, which is nil when the field is not set.
func fieldType(t *api.Type, qualifier string) string {
	if nilable(t.Kind) {
		return valueType(t, qualifier)
	}
	return "*" + valueType(t, qualifier)
}

// typeless reports whether a field's schema states no type, which also hides it from CEL.
func typeless(field *api.Field) bool {
	inner, _ := field.Type.Innermost()
	return field.Recursive || field.Oversized || inner.Kind == model.Document || field.Type.Form == api.BooleanText || field.Type.Form == api.TagsForm
}

func markers(field *api.Field) []string {
	lines := []string{"+optional"}
	if typeless(field) {
		lines = append(lines, "+kubebuilder:validation:Schemaless", "+kubebuilder:pruning:PreserveUnknownFields")
	}
	if field.Type.Kind == model.Blob {
		// CEL decodes the format "byte" with the URL alphabet, so a rule would fail on any value with + or /.
		lines = append(lines, `+kubebuilder:validation:Format=""`, "+kubebuilder:validation:Pattern=`^[A-Za-z0-9+/=\\r\\n]*$`")
	}
	switch field.Type.Form {
	case api.IntegerText:
		lines = append(lines, "+kubebuilder:validation:Schemaless", "+kubebuilder:validation:XIntOrString",
			"+kubebuilder:validation:Pattern=`^(0|-?[1-9][0-9]*)$`")
	case api.BooleanText:
		lines = append(lines, `+kubebuilder:validation:Enum=true;false;"true";"false"`)
	}
	return lines
}

// structTag uses omitzero so that an empty list, which means none, stays distinct from no list.
func structTag(holder *api.Struct, field *api.Field) string {
	tags := []string{fmt.Sprintf(`json:"%s,omitempty"`, field.JSON)}
	if nilable(field.Type.Kind) {
		tags[0] = fmt.Sprintf(`json:"%s,omitzero"`, field.JSON)
	}
	if holder.Union {
		tags = append(tags, `union:"member"`)
	}
	if field.Recursive {
		tags = append(tags, `recursive:"true"`)
	}
	return "`" + strings.Join(tags, " ") + "`"
}
