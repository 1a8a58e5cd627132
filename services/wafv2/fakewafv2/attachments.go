package fakewafv2

import (
	"cmp"
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// AssociateWebACL takes any resource, and replaces its web ACL.
func (f *Fake) AssociateWebACL(
	_ context.Context,
	in *wafv2.AssociateWebACLInput,
) (*wafv2.AssociateWebACLOutput, error) {
	_, err := f.byARN(in.WebACLArn)
	// API reference, AssociateWebACL: a new web ACL may be unavailable.
	if err := cmp.Or(err, f.usable(encode(in))); err != nil {
		return nil, err
	}
	// Assumed: the resource's earlier web ACL is replaced without a word.
	f.protectors[*in.ResourceArn] = *in.WebACLArn
	return &wafv2.AssociateWebACLOutput{}, nil
}

// DisassociateWebACL implements the operation.
func (f *Fake) DisassociateWebACL(
	_ context.Context,
	in *wafv2.DisassociateWebACLInput,
) (*wafv2.DisassociateWebACLOutput, error) {
	delete(f.protectors, *in.ResourceArn)
	return &wafv2.DisassociateWebACLOutput{}, nil
}

// GetWebACLForResource implements the operation.
func (f *Fake) GetWebACLForResource(
	_ context.Context, in *wafv2.GetWebACLForResourceInput,
) (*wafv2.GetWebACLForResourceOutput, error) {
	// API reference, GetWebACLForResource: with no association, the reply has no web ACL.
	out := &wafv2.GetWebACLForResourceOutput{}
	if e, err := f.byARN(new(f.protectors[*in.ResourceArn])); err == nil {
		out.WebACL = show[types.WebACL](e)
	}
	return out, nil
}

// ListResourcesForWebACL knows load balancers and user pools.
func (f *Fake) ListResourcesForWebACL(
	_ context.Context, in *wafv2.ListResourcesForWebACLInput,
) (*wafv2.ListResourcesForWebACLOutput, error) {
	mark, known := map[types.ResourceType]string{
		types.ResourceTypeApplicationLoadBalancer: ":loadbalancer/", types.ResourceTypeCognitioUserPool: ":userpool/",
	}[in.ResourceType]
	out := &wafv2.ListResourcesForWebACLOutput{ResourceArns: []string{}}
	for resource, acl := range f.protectors {
		if known && acl == *in.WebACLArn && strings.Contains(resource, mark) {
			out.ResourceArns = append(out.ResourceArns, resource)
		}
	}
	return out, nil
}

// PutLoggingConfiguration implements the operation.
func (f *Fake) PutLoggingConfiguration(
	_ context.Context, in *wafv2.PutLoggingConfigurationInput,
) (*wafv2.PutLoggingConfigurationOutput, error) {
	config := in.LoggingConfiguration
	e, err := f.byARN(config.ResourceArn)
	if err != nil {
		return nil, err
	}
	// API reference, PutLoggingConfiguration: one destination, whose name starts with aws-waf-logs-.
	// Assumed: a log group's ARN must not end in :*.
	if to := config.LogDestinationConfigs; len(to) != 1 || !strings.Contains(to[0], "aws-waf-logs-") ||
		strings.HasSuffix(to[0], ":*") {
		return nil, fake.Errorf(
			"WAFInvalidParameterException",
			"Error reason: The ARN isn't valid., field: LOG_DESTINATION",
		)
	}
	config.LogScope, config.LogType = cmp.Or(config.LogScope, types.LogScopeCustomer), types.LogTypeWafLogs
	e.logging = config
	return &wafv2.PutLoggingConfigurationOutput{LoggingConfiguration: config}, nil
}

// GetLoggingConfiguration implements the operation.
func (f *Fake) GetLoggingConfiguration(
	_ context.Context, in *wafv2.GetLoggingConfigurationInput,
) (*wafv2.GetLoggingConfigurationOutput, error) {
	e, err := f.byARN(in.ResourceArn)
	if err != nil || e.logging == nil {
		return nil, missing()
	}
	return &wafv2.GetLoggingConfigurationOutput{LoggingConfiguration: e.logging}, nil
}

// DeleteLoggingConfiguration implements the operation.
func (f *Fake) DeleteLoggingConfiguration(
	_ context.Context, in *wafv2.DeleteLoggingConfigurationInput,
) (*wafv2.DeleteLoggingConfigurationOutput, error) {
	e, err := f.byARN(in.ResourceArn)
	if err != nil || e.logging == nil {
		return nil, missing()
	}
	e.logging = nil
	return &wafv2.DeleteLoggingConfigurationOutput{}, nil
}
