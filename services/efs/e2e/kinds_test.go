package efs_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/efs"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const denyAll = `'{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Principal": "*", "Action": "*"}]}'`

func TestRemovedSettings(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("FileSystem", "main", "backup: true, lifecyclePolicies: [{transitionToIA: AFTER_7_DAYS}], "+
		"fileSystemProtection: {replicationOverwriteProtection: DISABLED}, policy: "+denyAll)
	s.WantIdle()

	s.Edit(o, "backup: null, policy: null, lifecyclePolicies: null, fileSystemProtection: null")
	s.WaitAdvisory(o, "spec.backup", "spec.policy", "protects")
	s.WantCalls(awsproxy.Operation("PutLifecycleConfiguration"), 2)
	protection := o.Field("status.observed.fileSystemProtection.replicationOverwriteProtection")
	suite.Want(t, "the protection", protection, "ENABLED")
	s.WantCalls(awsproxy.Operation("PutBackupPolicy"), 0)
	s.WantCalls(awsproxy.Operation("DeleteFileSystemPolicy"), 0)

	s.Edit(o, `backup: false, policy: ""`)
	s.WantCalls(awsproxy.Match{Operation: "PutBackupPolicy", Contains: "DISABLED"}, 1)
	s.WantCalls(awsproxy.Operation("DeleteFileSystemPolicy"), 1)
	s.WantIdle()
}

func TestBackupPolicyDecides(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("FileSystem", "main", "backup: true, backupPolicy: {status: DISABLED}")
	s.WantCalls(awsproxy.Operation("PutBackupPolicy"), 0)
	s.Edit(o, "backup: false, backupPolicy: {status: ENABLED}")
	s.Patch(o, "spec: {backupPolicy: {status: Enabled}}")
	s.WaitTerminal(o, "InvalidSpec", "ENABLED or DISABLED")
	s.WantCalls(awsproxy.Operation("PutBackupPolicy"), 1)
}

func TestThroughputCoolsDown(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("FileSystem", "main", "throughputMode: provisioned, provisionedThroughputInMiBps: 10.5")
	s.Edit(o, "provisionedThroughputInMiBps: 20")
	s.Edit(o, "throughputMode: elastic, lifecyclePolicies: [{transitionToArchive: AFTER_90_DAYS}]")

	s.Patch(o, "spec: {throughputMode: null, provisionedThroughputInMiBps: null, lifecyclePolicies: []}")
	s.WaitNotReady(o, "", "Wait until")
	s.WantCalls(awsproxy.Operation("PutLifecycleConfiguration"), 2)
	s.Run(24 * time.Hour)
	s.WaitReady(o)
	suite.Want(t, "the mode", o.Field("status.observed.throughputMode"), "bursting")
}

func TestOnePolicyMayHaveSeveralTransitions(t *testing.T) {
	s := simulate(t)
	s.MakeReady("FileSystem", "main",
		"lifecyclePolicies: [{transitionToIA: AFTER_7_DAYS, transitionToPrimaryStorageClass: AFTER_1_ACCESS}]")
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: "PutLifecycleConfiguration", Contains: "AFTER_1_ACCESS"}, 1)
}

func TestAnothersMountTargetIsLeftAlone(t *testing.T) {
	s := simulate(t)
	fs := s.MakeReady("FileSystem", "main", "")
	theirs, err := efs.NewFromConfig(s.AWS.Config).CreateMountTarget(t.Context(), &efs.CreateMountTargetInput{
		FileSystemId: fileSystemID(fs), SubnetId: new("subnet-00000001"),
	})
	s.Must(err)
	byARN := "fileSystemID: '" + fs.Field("status.ackResourceMetadata.arn") + "', securityGroups: [sg-00000001], "
	rival := s.Apply(manifest("MountTarget", "rival", byARN+"subnetID: subnet-00000001"))
	s.MakeReady("MountTarget", "other", byARN+"subnetID: subnet-00000002")
	s.WaitTerminal(rival, "NotOwned")
	s.Delete(rival)
	s.WaitGone(rival)
	s.WantCalls(awsproxy.Operation("ModifyMountTargetSecurityGroups"), 0)
	s.WantCalls(awsproxy.Operation("DeleteMountTarget"), 0)

	adopter := s.Apply(adopting("MountTarget", "", "mountTargetID", *theirs.MountTargetId))
	s.WaitReady(adopter)
	suite.Want(t, "the subnet", adopter.Field("spec.subnetID"), "subnet-00000001")
}

func TestMountTargetAsACKFillsIt(t *testing.T) {
	s := simulate(t)
	id := *fileSystemID(s.MakeReady("FileSystem", "main", ""))
	s.CreateThenAdopt("efs", "MountTarget", "fileSystemID: "+id+", subnetID: subnet-00000001, ipAddress: 10.0.0.9", "")
}

func TestFileSystemAsACKFillsIt(t *testing.T) {
	const spec = `backup: true, backupPolicy: {status: ENABLED}, encrypted: true, lifecyclePolicies: [], policy: "",
  fileSystemProtection: {replicationOverwriteProtection: ENABLED}, performanceMode: generalPurpose,
  throughputMode: bursting, tags: [{key: Name, value: filled}]`
	s := simulate(t)
	made := s.MakeReady("FileSystem", "made", spec)
	s.Annotate(made, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(made)
	s.WaitGone(made)
	s.WantCalls(awsproxy.Operation("CreateFileSystem"), 1)

	since := time.Now()
	s.WaitReady(s.Apply(adopting("FileSystem", spec, "fileSystemID", *fileSystemID(made))))
	suite.WantOnlyTagsAdded(t, s.AWS, since)
}

func adopting(kind, spec, field, id string) string {
	return fmt.Sprintf(`{apiVersion: efs.services.k8s.aws/v1alpha1, kind: %s, spec: {%s}, metadata: {name: adopter,
  annotations: {services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{%q: %q}'}}}`,
		kind, spec, field, id)
}
