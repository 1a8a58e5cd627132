package fakecognitoidentityprovider

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
)

// standardNames lists some of the attributes that every pool has.
var standardNames = []string{"sub", "name", "given_name", "family_name", "email", "phone_number"}

func schemaOf(given []types.SchemaAttributeType) ([]types.SchemaAttributeType, error) {
	var schema []types.SchemaAttributeType
	for _, name := range standardNames {
		attribute := types.SchemaAttributeType{Name: &name, Required: new(name == "sub"), Mutable: new(name != "sub")}
		if index := slices.IndexFunc(given, func(a types.SchemaAttributeType) bool { return *a.Name == name }); index >= 0 {
			attribute = given[index]
			given = slices.Delete(given, index, index+1)
		}
		fill(&attribute.StringAttributeConstraints,
			types.StringAttributeConstraintsType{MinLength: new("0"), MaxLength: new("2048")})
		schema = append(schema, filled(attribute))
	}
	return withCustom(schema, given)
}

func filled(attribute types.SchemaAttributeType) types.SchemaAttributeType {
	attribute.AttributeDataType = cmp.Or(attribute.AttributeDataType, types.AttributeDataTypeString)
	fill(&attribute.DeveloperOnlyAttribute, false)
	fill(&attribute.Mutable, true)
	fill(&attribute.Required, false)
	if attribute.AttributeDataType == types.AttributeDataTypeString {
		fill(&attribute.StringAttributeConstraints, types.StringAttributeConstraintsType{})
	}
	return attribute
}

func withCustom(schema, added []types.SchemaAttributeType) ([]types.SchemaAttributeType, error) {
	for _, attribute := range added {
		// API reference, SchemaAttributeType: a custom attribute is described with custom:, and dev: if it is that.
		name := "custom:" + *attribute.Name
		if aws.ToBool(attribute.DeveloperOnlyAttribute) {
			name = "dev:" + name
		}
		if slices.ContainsFunc(schema, func(a types.SchemaAttributeType) bool { return *a.Name == name }) {
			return nil, invalid("%s: Existing attribute already has name %s.", name, name)
		}
		attribute.Name = &name
		schema = append(schema, filled(attribute))
	}
	return schema, nil
}

// AddCustomAttributes is the only change that a schema can have.
func (f *Fake) AddCustomAttributes(
	_ context.Context, in *idp.AddCustomAttributesInput,
) (*idp.AddCustomAttributesOutput, error) {
	p, err := f.pool(in.UserPoolId)
	if err != nil {
		return nil, err
	}
	// Assumed: a name that is taken is refused.
	schema, err := withCustom(p.SchemaAttributes, in.CustomAttributes)
	if err == nil {
		p.SchemaAttributes = schema
	}
	return &idp.AddCustomAttributesOutput{}, err
}
