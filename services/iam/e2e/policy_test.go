package iam_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/e2e/suite"
)

func readVersions(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
	out, err := iam.NewFromConfig(cfg).ListPolicyVersions(ctx, &iam.ListPolicyVersionsInput{PolicyArn: o.ARN()})
	if err != nil {
		return "", absent(err)
	}
	var ids []string
	for _, version := range out.Versions {
		ids = append(ids, *version.VersionId)
	}
	slices.Sort(ids)
	return fmt.Sprint(ids), nil
}

func TestTheOldestSpareVersionMakesRoom(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(policy("reports", ""))
	s.WaitReady(o)
	edit(s, o, setDocument("s3:Action2"))

	s.Patch(o, setDocument("s3:"+strings.Repeat("Long", 2000)))
	s.WaitNotReady(o, "AWSError", "PolicySize")
	wantInAWS(s, readVersions, o, "[v1 v2]")

	for version := 3; version <= 7; version++ {
		edit(s, o, setDocument(fmt.Sprint("s3:Action", version)))
	}
	wantInAWS(s, readPolicy, o, "s3:Action7")
	wantInAWS(s, readVersions, o, "[v3 v4 v5 v6 v7]")

	s.Patch(o, "spec: {policyDocument: '{}'}")
	s.WaitTerminal(o, "AWSError", "MalformedPolicyDocument")
	wantInAWS(s, readVersions, o, "[v3 v4 v5 v6 v7]")

	// Ids are numbers: v10 is newer than v7.
	for version := 8; version <= 12; version++ {
		edit(s, o, setDocument(fmt.Sprint("s3:Action", version)))
	}
	wantInAWS(s, readVersions, o, "[v10 v11 v12 v8 v9]")
}

func TestAnAttachedPolicyStaysWhole(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o, user := s.Apply(policy("reports", "")), s.Apply(role("worker", "policyRefs: [{from: {name: reports}}]"))
	s.WaitReady(o, user)
	edit(s, o, setDocument("s3:PutObject"))

	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "in use by Role", "worker")
	// Past the wait for referring objects, AWS refuses.
	s.Annotate(o, "services.k8s.aws/force-delete", "true")
	s.WaitNotReady(o, "DeletionBlocked", "in use", "DeleteConflict")
	wantInAWS(s, readVersions, o, "[v1 v2]")
	wantInAWS(s, readRole, user, "3600 [reports] []")

	s.Delete(user)
	wantGone(s, readRole, user)
	wantGone(s, readPolicy, o)
}

func TestAPolicysNameThatIsTaken(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	theirs, err := client(s).CreatePolicy(t.Context(), &iam.CreatePolicyInput{PolicyName: new("reports"), Path: new("/theirs/"), PolicyDocument: new(allow("s3:*"))})
	s.Must(err)
	o := s.Apply(policy("reports", "path: /theirs/"))
	s.WaitTerminal(o, "NotOwned")
	s.Patch(o, "spec: {path: /ours/}")
	s.WaitNotReady(o, "AWSError", "unique across paths", "A policy called reports already exists.")

	s.Delete(o)
	s.WaitGone(o)
	s.Must(errOf(client(s).GetPolicy(t.Context(), &iam.GetPolicyInput{PolicyArn: theirs.Policy.Arn})))
}
