package userpool

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/cognitoidentityprovider/apis/v1alpha1"
)

// mostAdded is how many attributes one AddCustomAttributes takes.
const mostAdded = 25

func named(attributes []api.SchemaAttributeType, name *string) int {
	return slices.IndexFunc(attributes, func(a api.SchemaAttributeType) bool {
		return convert.Value(a.Name) == convert.Value(name)
	})
}

// observeSchema gives the attributes as a create takes them: the custom ones without their prefixes, and of the
// standard ones, which every pool has, those that spec names. For a spec with no schema, those that are required.
func observeSchema(c *call, pool *types.UserPoolType) {
	var custom, standard []api.SchemaAttributeType
	for _, attribute := range convert.Slice(pool.SchemaAttributes, schemaAttributeTypeFromSDK) {
		name, isCustom := strings.CutPrefix(strings.TrimPrefix(convert.Value(attribute.Name), "dev:"), "custom:")
		attribute.Name = &name
		switch {
		case isCustom:
			custom = append(custom, attribute)
		case named(c.Desired.Schema, &name) >= 0, c.Desired.Schema == nil && convert.Value(attribute.Required) &&
			name != "sub":
			standard = append(standard, attribute)
		}
	}
	// A custom attribute may have a standard one's name, and spec may then mean either or both.
	standard = slices.DeleteFunc(standard, func(a api.SchemaAttributeType) bool {
		namesake := named(custom, a.Name)
		return namesake >= 0 && !slices.ContainsFunc(c.Desired.Schema, func(wanted api.SchemaAttributeType) bool {
			return describes(wanted, a) && !describes(wanted, custom[namesake])
		})
	})
	c.Observed.Schema = slices.Concat(standard, custom)
}

// describes reports whether an attribute has every value that spec gives.
func describes(wanted, have api.SchemaAttributeType) bool {
	convert.Ensure(&have.DeveloperOnlyAttribute)
	convert.Ensure(&have.Mutable)
	convert.Ensure(&have.Required)
	convert.Ensure(&have.NumberAttributeConstraints)
	convert.Ensure(&have.StringAttributeConstraints)
	return equality.Semantic.DeepDerivative(wanted, have)
}

// addAttributes adds nothing while spec asks for more than AWS can do, since no addition can be undone.
func addAttributes(ctx context.Context, c *call) error {
	var added []types.SchemaAttributeType
	for _, wanted := range c.Spec.Schema {
		described := func(have api.SchemaAttributeType) bool { return describes(wanted, have) }
		switch {
		case named(c.Observed.Schema, wanted.Name) < 0:
			added = append(added, schemaAttributeTypeToSDK(wanted))
		case !slices.ContainsFunc(c.Observed.Schema, described):
			return parts.Invalidf("spec.schema: AWS cannot change the attribute %q; status.schemaAttributes shows how it is",
				convert.Value(wanted.Name))
		}
	}
	for _, have := range c.Observed.Schema {
		if named(c.Spec.Schema, have.Name) < 0 {
			return parts.Invalidf("spec.schema: AWS cannot remove the attribute %q, so list it; "+
				"status.schemaAttributes shows how it is", convert.Value(have.Name))
		}
	}
	for batch := range slices.Chunk(added, mostAdded) {
		input := &sdk.AddCustomAttributesInput{UserPoolId: c.Status.ID, CustomAttributes: batch}
		if _, err := c.Client.AddCustomAttributes(ctx, input); err != nil {
			return err
		}
	}
	return nil
}
