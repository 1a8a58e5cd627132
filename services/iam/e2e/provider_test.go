package iam_test

import (
	"context"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func readPropagation(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	out, err := iam.NewFromConfig(cfg).GetOpenIDConnectProvider(ctx, &iam.GetOpenIDConnectProviderInput{OpenIDConnectProviderArn: o.ARN()})
	if err != nil || out.ContextProvider == nil {
		return "", err
	}
	return aws.ToString(out.ContextProvider.SubjectSourceKey) + " " + aws.ToString(out.IdentityCenterInstanceArn), nil
}

func TestIdentityPropagationIsSetAndRemovedInOneEdit(t *testing.T) {
	t.Parallel()
	const instance = "arn:aws:sso:::instance/ssoins-0123456789abcdef"
	s := simulate(t)
	o := s.Apply(manifest("OpenIDConnectProvider", "login", "url: 'https://login.example.com'"))
	s.WaitReady(o)
	edit(s, o, "spec: {contextProvider: {subjectSourceKey: sub}, identityCenterInstanceARN: '"+instance+"'}")
	wantInAWS(s, readPropagation, o, "sub "+instance)
	s.Patch(o, "spec: {contextProvider: null, identityCenterInstanceARN: null}")
	s.WaitReadyWithoutStalling(o)
	wantInAWS(s, readPropagation, o, "")
	s.WantCalls(awsproxy.Match{Contains: "RemoveContextProvider=true"}, 1)
}

func TestAnEmptyListLeavesThumbprintsToIAM(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(manifest("OpenIDConnectProvider", "login", "url: 'https://login.example.com', thumbprints: []"))
	s.WaitReadyWithoutStalling(o)
	edit(s, o, "spec: {thumbprints: ["+strings.Repeat("CD", 20)+", "+strings.Repeat("AB", 20)+"]}")
	edit(s, o, "spec: {thumbprints: []}")
	s.WaitAdvisory(o, "spec.thumbprints", "keeps its last value")
	s.WantCalls(awsproxy.Match{Operation: "UpdateOpenIDConnectProviderThumbprint"}, 1)
	s.WantIdle()
}

func TestAProviderThatWasAdoptedCanBeCreatedAgain(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	made, err := client(s).CreateOpenIDConnectProvider(t.Context(), &iam.CreateOpenIDConnectProviderInput{
		Url: new("https://login.example.com/id/A1"), ClientIDList: []string{"app"},
	})
	s.Must(err)
	adopted := s.Apply(`{apiVersion: iam.services.k8s.aws/v1alpha1, kind: OpenIDConnectProvider, metadata: {name: old, annotations: {
  services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"arn": "` + *made.OpenIDConnectProviderArn + `"}',
  services.k8s.aws/deletion-policy: delete}}, spec: {}}`)
	s.WaitReady(adopted)
	s.Must(wantField(adopted, "spec.url", "login.example.com/id/A1"))
	s.Delete(adopted)
	wantGone(s, readProvider, adopted)

	again := s.Apply(manifest("OpenIDConnectProvider", "new", "url: "+adopted.Field("spec.url")))
	s.WaitReadyWithoutStalling(again)
	s.Must(wantField(again, "status.ackResourceMetadata.arn", *made.OpenIDConnectProviderArn))
}
