package fieldtest

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// celBudget is the API server's limit on the cost of an object's rules.
const celBudget = 10_000_000

type schema = apiextensionsv1.JSONSchemaProps

// definition is a committed CRD.
type definition struct {
	spec  schema
	shape *structural.Structural
	// rules holds those of each top-level field. To run all of them for each edit takes seconds.
	rules map[tree.Path]*cel.Validator
}

func readDefinition(folder fs.FS, name string) (*definition, error) {
	text, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	root := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(root, &internal, nil); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	shape, err := structural.NewStructural(&internal)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &definition{spec: root.Properties["spec"], shape: shape, rules: map[tree.Path]*cel.Validator{}}, nil
}

// refusesEdit reports whether the rules refuse a change to an object that has a resource, though
// they take both its specs as they stand.
func (d *definition) refusesEdit(ctx context.Context, path tree.Path, before, after tree.Value) bool {
	rules := d.rulesOf(path.Top())
	return !d.admits(ctx, rules, before, after) && d.admits(ctx, rules, before, before) && d.admits(ctx, rules, after, after)
}

func (d *definition) rulesOf(top tree.Path) *cel.Validator {
	if _, compiled := d.rules[top]; !compiled {
		shape := *d.shape
		shape.XValidations = slices.DeleteFunc(slices.Clone(shape.XValidations), func(rule apiextensionsv1.ValidationRule) bool {
			return rule.FieldPath != "" && !tree.Path(rule.FieldPath).Within("."+top)
		})
		d.rules[top] = cel.NewValidator(&shape, true, celBudget)
	}
	return d.rules[top]
}

func (d *definition) admits(ctx context.Context, rules *cel.Validator, before, after tree.Value) bool {
	bound := func(object tree.Value) (raw map[string]any) {
		object = object.With("status.ackResourceMetadata.ownerAccountID", tree.String(account))
		_ = kjson.Unmarshal([]byte(object.JSON()), &raw) // A tree is always JSON.
		return raw
	}
	objections, _ := rules.Validate(ctx, nil, d.shape, bound(after), bound(before), celBudget)
	return len(objections) == 0
}
