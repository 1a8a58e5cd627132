package ssm_test

import (
	"fmt"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func content(description string) string { return "content: '" + script(description) + "'" }

func wantDefault(s *suite.Simulation, o suite.Object, description, version string) {
	s.T.Helper()
	got, err := descriptionOf(s.T.Context(), s.AWS.Config, o)
	s.Must(err)
	suite.Want(s.T, "the default version", got+" "+o.Field("status.defaultVersion"), description+" "+version)
}

func TestTheDefaultVersionFollowsThroughACrashAndARollback(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(manifest("Document", "run", "name: run, documentType: Command, "+content("first")))
	s.AWS.Add(
		awsproxy.Rule{Match: awsproxy.Match{Operation: "UpdateDocument"}, Times: 1, Effect: awsproxy.After(s.Kill)},
	)
	s.Edit(o, content("second"))
	wantDefault(s, o, "second", "2")
	s.Edit(o, content("first"))
	wantDefault(s, o, "first", "1")
	suite.Want(t, "the latest version", o.Field("status.latestVersion"), "2")
	s.WantIdle()
}

func TestAVersionNameServesOneContent(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(manifest("Document", "run", "name: run, documentType: Command, versionName: v1, "+content("first")))
	s.Patch(o, "spec: {"+content("second")+"}")
	s.WaitTerminal(o, "InvalidSpec", "versionName of its own")
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "UpdateDocument"}, Times: 1, Effect: awsproxy.LoseReply()})
	s.Edit(o, "versionName: v2")
	wantDefault(s, o, "second", "2")
	s.Patch(o, "spec: {versionName: v3}")
	s.WaitTerminal(o, "InvalidSpec", "edit content too")
	s.Edit(o, "versionName: null, "+content("third"))
	wantDefault(s, o, "third", "3")
}

func TestRemovedSettingsOfABaselineAreResetAndTheRestStays(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(manifest(
		"PatchBaseline",
		"linux",
		`name: linux, operatingSystem: UBUNTU, description: Some, approvedPatches: [curl],
  rejectedPatches: [telnet], rejectedPatchesAction: BLOCK,
  globalFilters: {patchFilters: [{key: PRODUCT, values: ["*"]}]},
  sources: [{name: own, products: [Ubuntu22.04], configuration: "deb https://mirror.example jammy main"}]`,
	),
	)
	s.WantIdle()
	s.Edit(o, "description: null, rejectedPatches: null, rejectedPatchesAction: null, globalFilters: null")
	got, err := sdk.NewFromConfig(
		s.AWS.Config,
	).GetPatchBaseline(
		t.Context(),
		&sdk.GetPatchBaselineInput{BaselineId: baselineID(o)},
	)
	s.Must(err)
	suite.Want(
		t,
		"the settings",
		fmt.Sprintln(got.Description, got.ApprovedPatches, got.RejectedPatches, got.RejectedPatchesAction,
			len(got.GlobalFilters.PatchFilters), len(got.Sources)),
		"<nil> [curl] [] ALLOW_AS_DEPENDENCY 0 1\n",
	)
	s.WantIdle()
}

func TestSyncsOfBothTypesOutlastALostReply(t *testing.T) {
	s := simulate(t)
	creates := awsproxy.Match{Operation: "CreateResourceDataSync"}
	s.AWS.Add(awsproxy.Rule{Match: creates, Times: 2, Effect: awsproxy.LoseReply()})
	all := []suite.Object{
		s.Apply(
			manifest(
				"ResourceDataSync",
				"bucket",
				"syncName: bucket, s3Destination: {bucketName: stock, region: us-west-2, syncFormat: JsonSerDe}",
			),
		),
		s.Apply(manifest(
			"ResourceDataSync",
			"regions",
			"syncName: regions, syncType: SyncFromSource, "+
				"syncSource: {sourceType: SingleAccountMultiRegions, sourceRegions: [us-west-2]}",
		)),
	}
	s.WaitReady(all...)
	s.WantIdle()
	s.DeleteAndWait(all...)
	s.WantCalls(creates, 2)
	s.WantCalls(awsproxy.Match{Operation: "DeleteResourceDataSync"}, 2)
}

func TestSpecsAsACKFillsThemAreAdoptedUnchanged(t *testing.T) {
	for kind, spec := range map[string]string{
		"Parameter": secure + ", value: a-password, keyID: alias/aws/ssm, tier: Standard, " +
			"dataType: text, tags: [{key: a, value: b}]",
		"Document": "name: run, documentType: Command, documentFormat: JSON, targetType: /, " + content("first"),
		"PatchBaseline": "name: windows, operatingSystem: WINDOWS, approvalRules: {patchRules: []}, " +
			"globalFilters: {patchFilters: []}, " +
			"approvedPatchesComplianceLevel: UNSPECIFIED, approvedPatchesEnableNonSecurity: false, " +
			"rejectedPatchesAction: ALLOW_AS_DEPENDENCY",
		"ResourceDataSync": "syncName: bucket, syncType: SyncToDestination, " +
			"s3Destination: {bucketName: stock, region: us-west-2, syncFormat: JsonSerDe}",
	} {
		t.Run(kind, func(t *testing.T) { simulate(t).CreateThenAdopt("ssm", kind, spec, "AddTagsToResource") })
	}
}

func TestPlainTextIsComparedExactly(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("Document", "calendar",
		"name: calendar, documentType: ChangeCalendar, documentFormat: TEXT, content: 'SUMMARY:Freeze #1'")
	for _, step := range []struct{ number, version string }{{"2", "2"}, {"3", "3"}, {"1", "1"}} {
		s.Edit(o, "content: 'SUMMARY:Freeze #"+step.number+"'")
		suite.Want(t, "the default version", o.Field("status.defaultVersion"), step.version)
	}
	s.WantIdle()
}

// API reference, DeleteDocument: a document that is shared cannot be deleted.
func TestASharedDocumentWaitsToBeDeleted(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("Document", "run", "name: run, documentType: Command, "+content("first"))
	client, others := sdk.NewFromConfig(s.AWS.Config), []string{"444455556666"}
	_, err := client.ModifyDocumentPermission(t.Context(),
		&sdk.ModifyDocumentPermissionInput{Name: nameOf(o), PermissionType: "Share", AccountIdsToAdd: others})
	s.Must(err)
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "shared with no other account")
	_, err = client.ModifyDocumentPermission(t.Context(),
		&sdk.ModifyDocumentPermissionInput{Name: nameOf(o), PermissionType: "Share", AccountIdsToRemove: others})
	s.Must(err)
	s.WaitGone(o)
}
