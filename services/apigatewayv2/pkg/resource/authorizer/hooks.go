package authorizer

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"

	api "github.com/ackord/ackord/services/apigatewayv2/apis/v1alpha1"
)

// qualifyFunction turns a function's ARN, as a reference gives it, into the URI that AWS takes.
func qualifyFunction(spec *api.AuthorizerSpec) {
	function, err := arn.Parse(aws.ToString(spec.AuthorizerURI))
	if err != nil || function.Service != "lambda" {
		return
	}
	spec.AuthorizerURI = new(arn.ARN{
		Partition: function.Partition, Service: "apigateway", Region: function.Region, AccountID: "lambda",
		Resource: "path/2015-03-31/functions/" + function.String() + "/invocations",
	}.String())
}
