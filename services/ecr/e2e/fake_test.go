package ecr_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"
	"github.com/aws/smithy-go"

	"github.com/ackord/ackord/test/e2e/suite"
)

// code returns the error code of a call; nothing if it succeeded.
func code[Output any](_ *Output, err error) string {
	if refusal, ok := errors.AsType[smithy.APIError](err); ok {
		return refusal.ErrorCode()
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func TestTheFakesCacheRules(t *testing.T) {
	s := simulate(t)
	client, ctx, prefix := ecr.NewFromConfig(s.AWS.Config), t.Context(), new("quay")
	create := func(prefix, url string) string {
		input := &ecr.CreatePullThroughCacheRuleInput{EcrRepositoryPrefix: &prefix, UpstreamRegistryUrl: &url}
		return code(client.CreatePullThroughCacheRule(ctx, input))
	}
	describe := &ecr.DescribePullThroughCacheRulesInput{EcrRepositoryPrefixes: []string{*prefix}}
	update := &ecr.UpdatePullThroughCacheRuleInput{EcrRepositoryPrefix: prefix, CredentialArn: new(secrets + "quay")}
	remove := &ecr.DeletePullThroughCacheRuleInput{EcrRepositoryPrefix: prefix}

	s.AWS.Fakes.ExpectInvalid("CreatePullThroughCacheRule.EcrRepositoryPrefix")
	suite.Want(t, "bad prefix", create("Quay!", "quay.io"), "ValidationException")
	suite.Want(t, "bad registry", create(*prefix, "registry.invalid"), "UnsupportedUpstreamRegistryException")
	suite.Want(t, "create", create(*prefix, "quay.io"), "")
	suite.Want(t, "create again", create(*prefix, "quay.io"), "PullThroughCacheRuleAlreadyExistsException")
	suite.Want(t, "update", code(client.UpdatePullThroughCacheRule(ctx, update)), "")

	out, err := client.DescribePullThroughCacheRules(ctx, describe)
	s.Must(err)
	rule := out.PullThroughCacheRules[0]
	suite.Want(t, "rule", fmt.Sprintln(*rule.RegistryId, rule.UpstreamRegistry, *rule.UpstreamRepositoryPrefix,
		*rule.CredentialArn, rule.CreatedAt.IsZero()), s.AWS.ID+" quay ROOT "+secrets+"quay false\n")

	suite.Want(t, "delete", code(client.DeletePullThroughCacheRule(ctx, remove)), "")
	const notFound = "PullThroughCacheRuleNotFoundException"
	suite.Want(t, "describe", code(client.DescribePullThroughCacheRules(ctx, describe)), notFound)
	suite.Want(t, "update again", code(client.UpdatePullThroughCacheRule(ctx, update)), notFound)
	suite.Want(t, "delete again", code(client.DeletePullThroughCacheRule(ctx, remove)), notFound)
}

func TestTheFakesCreationTemplates(t *testing.T) {
	s := simulate(t)
	client, ctx, prefix := ecr.NewFromConfig(s.AWS.Config), t.Context(), new("prod")
	create := &ecr.CreateRepositoryCreationTemplateInput{
		Prefix: prefix, AppliedFor: []types.RCTAppliedFor{"REPLICATION"}, ImageTagMutability: "IMMUTABLE",
		ResourceTags: []types.Tag{{Key: new("team"), Value: new("a")}},
	}
	describe := func() []types.RepositoryCreationTemplate {
		input := &ecr.DescribeRepositoryCreationTemplatesInput{Prefixes: []string{*prefix}}
		out, err := client.DescribeRepositoryCreationTemplates(ctx, input)
		s.Must(err)
		return out.RepositoryCreationTemplates
	}
	update := &ecr.UpdateRepositoryCreationTemplateInput{Prefix: prefix, Description: new("edited")}
	remove := &ecr.DeleteRepositoryCreationTemplateInput{Prefix: prefix}

	suite.Want(t, "create", code(client.CreateRepositoryCreationTemplate(ctx, create)), "")
	suite.Want(t, "create again", code(client.CreateRepositoryCreationTemplate(ctx, create)), "TemplateAlreadyExistsException")
	suite.Want(t, "update", code(client.UpdateRepositoryCreationTemplate(ctx, update)), "")
	got := describe()[0]
	suite.Want(t, "template", fmt.Sprintln(aws.ToString(got.Description), got.AppliedFor, *got.ResourceTags[0].Key,
		got.ImageTagMutability), "edited [REPLICATION] team MUTABLE\n")

	suite.Want(t, "delete", code(client.DeleteRepositoryCreationTemplate(ctx, remove)), "")
	suite.Want(t, "templates left", fmt.Sprint(len(describe())), "0")
	suite.Want(t, "update again", code(client.UpdateRepositoryCreationTemplate(ctx, update)), "TemplateNotFoundException")
	suite.Want(t, "delete again", code(client.DeleteRepositoryCreationTemplate(ctx, remove)), "TemplateNotFoundException")
}
