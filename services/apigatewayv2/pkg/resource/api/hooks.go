package apikind

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigatewayv2"
	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/apigatewayv2/apis/v1alpha1"
)

// prepareForImport supplies what CreateApi requires and spec may leave to the body.
func prepareForImport(c *call, input *sdk.CreateApiInput) error {
	if c.Spec.Body == nil && c.Spec.Basepath == nil && c.Spec.FailOnWarnings == nil {
		if input.Name == nil || input.ProtocolType == "" {
			return parts.Invalidf("an API needs spec.name and spec.protocolType, or spec.body")
		}
		return nil
	}
	input.Name = cmp.Or(input.Name, new("awaiting-openapi-import"))
	input.ProtocolType = cmp.Or(input.ProtocolType, types.ProtocolTypeHttp)
	return checkImport(c, nil)
}

func checkImport(c *call, _ *sdk.ReimportApiInput) error {
	switch spec := c.Desired; {
	case spec.Body == nil || *spec.Body == "":
		return parts.Invalidf("an import needs an OpenAPI definition in spec.body; set it, or remove spec.basepath and spec.failOnWarnings")
	case spec.ProtocolType != nil && *spec.ProtocolType != string(types.ProtocolTypeHttp):
		return parts.Invalidf("spec.body is for HTTP APIs only, and spec.protocolType is %s", *spec.ProtocolType)
	case spec.Target != nil || spec.RouteKey != nil:
		return parts.Invalidf("spec.body would replace the route of spec.target and spec.routeKey; keep one or the other")
	}
	return nil
}

// observeSourceARN gives the ARN under which calls reach a backend. The API's own ARN is for managing it.
func observeSourceARN(c *call, _ *sdk.GetApiOutput) error {
	c.Status.SourceARN = new(arn.ARN{
		Partition: c.Partition, Service: "execute-api", Region: c.Region, AccountID: c.Account,
		Resource: aws.ToString(c.Status.APIID) + "/*",
	}.String())
	return nil
}

// dropIdleImportOption keeps a failOnWarnings that is off, as a template may always write, from asking for an import.
func dropIdleImportOption(spec *api.APISpec) {
	if spec.Body == nil && spec.FailOnWarnings != nil && !*spec.FailOnWarnings {
		spec.FailOnWarnings = nil
	}
}

var withoutBraces = strings.NewReplacer("${", "$", "}", "")

// sameExpression allows for both ways to write a variable. AWS's reference has braces where its default has none.
func sameExpression(desired, observed string) bool {
	return withoutBraces.Replace(desired) == withoutBraces.Replace(observed)
}
