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
	o := ready(s, "FileSystem", "main", "backup: true, lifecyclePolicies: [{transitionToIA: AFTER_7_DAYS}], "+
		"fileSystemProtection: {replicationOverwriteProtection: DISABLED}, policy: "+denyAll)
	s.WantIdle()

	edit(s, o, "backup: null, policy: null, lifecyclePolicies: null, fileSystemProtection: null")
	s.WaitAdvisory(o, "spec.backup", "spec.policy", "protects")
	s.WantCalls(calls("PutLifecycleConfiguration"), 2)
	want(t, "the protection", o.Field("status.observed.fileSystemProtection.replicationOverwriteProtection"), "ENABLED")
	s.WantCalls(calls("PutBackupPolicy"), 0)
	s.WantCalls(calls("DeleteFileSystemPolicy"), 0)

	edit(s, o, `backup: false, policy: ""`)
	s.WantCalls(awsproxy.Match{Operation: "PutBackupPolicy", Contains: "DISABLED"}, 1)
	s.WantCalls(calls("DeleteFileSystemPolicy"), 1)
	s.WantIdle()
}

func TestBackupPolicyDecides(t *testing.T) {
	s := simulate(t)
	o := ready(s, "FileSystem", "main", "backup: true, backupPolicy: {status: DISABLED}")
	s.WantCalls(calls("PutBackupPolicy"), 0)
	edit(s, o, "backup: false, backupPolicy: {status: ENABLED}")
	s.Patch(o, "spec: {backupPolicy: {status: Enabled}}")
	s.WaitTerminal(o, "InvalidSpec", "ENABLED or DISABLED")
	s.WantCalls(calls("PutBackupPolicy"), 1)
}

func TestThroughputCoolsDown(t *testing.T) {
	s := simulate(t)
	o := ready(s, "FileSystem", "main", "throughputMode: provisioned, provisionedThroughputInMiBps: 10.5")
	edit(s, o, "provisionedThroughputInMiBps: 20")
	edit(s, o, "throughputMode: elastic, lifecyclePolicies: [{transitionToArchive: AFTER_90_DAYS}]")

	s.Patch(o, "spec: {throughputMode: null, provisionedThroughputInMiBps: null, lifecyclePolicies: []}")
	s.WaitNotReady(o, "", "Wait until")
	s.WantCalls(calls("PutLifecycleConfiguration"), 2)
	s.Run(24 * time.Hour)
	s.WaitReady(o)
	want(t, "the mode", o.Field("status.observed.throughputMode"), "bursting")
}

func TestReplicationToANewFileSystem(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: calls("CreateReplicationConfiguration"), Times: 1, Effect: awsproxy.LoseReply()})
	o := ready(s, "FileSystem", "main",
		"replicationConfiguration: [{availabilityZoneName: us-west-2a, kmsKeyID: alias/copy}]")
	s.WantIdle()

	s.Patch(o, "spec: {replicationConfiguration: [{availabilityZoneName: us-west-2b}]}")
	s.WaitTerminal(o, "InvalidSpec", "cannot change a replication")
	edit(s, o, "replicationConfiguration: null")
	s.WaitAdvisory(o, "spec.replicationConfiguration", "protects")
	s.WantCalls(calls("CreateReplicationConfiguration"), 1)
	s.WantCalls(calls("DeleteReplicationConfiguration"), 0)

	edit(s, o, "replicationConfiguration: []")
	s.WantCalls(calls("DeleteReplicationConfiguration"), 1)
	want(t, "the status", o.Field("status.replicationConfigurationStatus"), "")
}

func TestReplicationToAnExistingFileSystem(t *testing.T) {
	s := simulate(t)
	source := s.Apply(manifest("FileSystem", "source",
		"replicationConfiguration: [{fileSystemRef: {from: {name: copy}}}]"))
	replica := ready(s, "FileSystem", "copy",
		"fileSystemProtection: {replicationOverwriteProtection: DISABLED}, replicationConfiguration: []")
	s.WaitReady(source)
	s.WantIdle()
	s.WaitReady(source, replica)

	s.Delete(source)
	s.WaitTerminal(source, "DeletionBlocked", "no way back")
	s.WantCalls(calls("DeleteReplicationConfiguration"), 0)
	s.RunAdvice(source, suite.ToForceDelete)
	s.WaitGone(source)
	s.WantCalls(calls("DeleteReplicationConfiguration"), 1)
	left, err := fileSystems(t.Context(), s.AWS.Config)
	s.Must(err)
	if len(left) != 1 || *left[0].FileSystemId != *fileSystemID(replica) {
		t.Errorf("the file systems left are %+v", left)
	}
}

func failOver(s *suite.Simulation, source suite.Object) {
	s.T.Helper()
	input := &efs.DeleteReplicationConfigurationInput{SourceFileSystemId: fileSystemID(source)}
	_, err := efs.NewFromConfig(s.AWS.Config).DeleteReplicationConfiguration(s.T.Context(), input)
	s.Must(err)
	s.Run(time.Hour)
}

func TestAFailoverIsNotOverwritten(t *testing.T) {
	const toCopy = "replicationConfiguration: [{fileSystemRef: {from: {name: copy}}}]"
	s := simulate(t)
	ready(s, "FileSystem", "copy", "fileSystemProtection: {replicationOverwriteProtection: DISABLED}")
	source := ready(s, "FileSystem", "source", toCopy)
	failOver(s, source)
	s.Restart()
	s.WaitTerminal(source, "InvalidSpec", "would overwrite its files")
	s.WantCalls(calls("CreateReplicationConfiguration"), 1)

	edit(s, source, "replicationConfiguration: []")
	edit(s, source, toCopy)
	s.WantCalls(calls("CreateReplicationConfiguration"), 2)
}

func TestASourceWithNoStatusDoesNotOverwriteAFailover(t *testing.T) {
	const toCopy = "replicationConfiguration: [{fileSystemRef: {from: {name: copy}}}]"
	s := simulate(t)
	ready(s, "FileSystem", "copy", "fileSystemProtection: {replicationOverwriteProtection: DISABLED}")
	source := ready(s, "FileSystem", "source", toCopy)
	failOver(s, source)
	s.Abandon(source)
	source = s.Apply(manifest("FileSystem", "source", toCopy))
	s.WaitTerminal(source, "InvalidSpec", "no record", "would overwrite its files")
	s.WantCalls(calls("CreateReplicationConfiguration"), 1)

	edit(s, source, "replicationConfiguration: []")
	edit(s, source, toCopy)
	s.WantCalls(calls("CreateReplicationConfiguration"), 2)
	s.WantCalls(calls("CreateFileSystem"), 2)
}

func TestAFailoverGetsNoSecondDestination(t *testing.T) {
	const toNew = "replicationConfiguration: [{region: us-west-2}]"
	s := simulate(t)
	source := ready(s, "FileSystem", "source", toNew)
	failOver(s, source)
	s.WaitTerminal(source, "InvalidSpec", "the replication to fs-", "a second destination")
	s.WantCalls(calls("CreateReplicationConfiguration"), 1)

	edit(s, source, "replicationConfiguration: []")
	edit(s, source, toNew)
	s.WantCalls(calls("CreateReplicationConfiguration"), 2)
}

func TestAnothersMountTargetIsLeftAlone(t *testing.T) {
	s := simulate(t)
	fs := ready(s, "FileSystem", "main", "")
	theirs, err := efs.NewFromConfig(s.AWS.Config).CreateMountTarget(t.Context(), &efs.CreateMountTargetInput{
		FileSystemId: fileSystemID(fs), SubnetId: new("subnet-00000001"),
	})
	s.Must(err)
	byARN := "fileSystemID: '" + fs.Field("status.ackResourceMetadata.arn") + "', securityGroups: [sg-00000001], "
	rival := s.Apply(manifest("MountTarget", "rival", byARN+"subnetID: subnet-00000001"))
	ready(s, "MountTarget", "other", byARN+"subnetID: subnet-00000002")
	s.WaitTerminal(rival, "NotOwned")
	s.Delete(rival)
	s.WaitGone(rival)
	s.WantCalls(calls("ModifyMountTargetSecurityGroups"), 0)
	s.WantCalls(calls("DeleteMountTarget"), 0)

	adopter := s.Apply(adopting("MountTarget", "", "mountTargetID", *theirs.MountTargetId))
	s.WaitReady(adopter)
	want(t, "the subnet", adopter.Field("spec.subnetID"), "subnet-00000001")
}

func TestMountTargetAsACKFillsIt(t *testing.T) {
	s := simulate(t)
	id := *fileSystemID(ready(s, "FileSystem", "main", ""))
	s.CreateThenAdopt("efs", "MountTarget", "fileSystemID: "+id+", subnetID: subnet-00000001, ipAddress: 10.0.0.9", "")
}

func TestFileSystemAsACKFillsIt(t *testing.T) {
	const spec = `backup: true, backupPolicy: {status: ENABLED}, encrypted: true, lifecyclePolicies: [], policy: "",
  fileSystemProtection: {replicationOverwriteProtection: ENABLED}, performanceMode: generalPurpose,
  throughputMode: bursting, tags: [{key: Name, value: filled}]`
	s := simulate(t)
	made := ready(s, "FileSystem", "made", spec)
	s.Annotate(made, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(made)
	s.WaitGone(made)
	s.WantCalls(calls("CreateFileSystem"), 1)

	since := time.Now()
	s.WaitReady(s.Apply(adopting("FileSystem", spec, "fileSystemID", *fileSystemID(made))))
	suite.WantOnlyTagsAdded(t, s.AWS, since)
}

func adopting(kind, spec, field, id string) string {
	return fmt.Sprintf(`{apiVersion: efs.services.k8s.aws/v1alpha1, kind: %s, spec: {%s}, metadata: {name: adopter,
  annotations: {services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{%q: %q}'}}}`,
		kind, spec, field, id)
}
