package efs_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/efs"

	"github.com/ackord/ackord/services/efs/fakeefs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	toCopy      = "replicationConfiguration: [{fileSystemRef: {from: {name: copy}}}]"
	unprotected = "fileSystemProtection: {replicationOverwriteProtection: DISABLED}"
)

var replications = awsproxy.Operation("CreateReplicationConfiguration")

func TestReplicationToANewFileSystem(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: replications, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.MakeReady("FileSystem", "main",
		"replicationConfiguration: [{availabilityZoneName: us-west-2a, kmsKeyID: alias/copy}]")
	s.WantIdle()

	s.Patch(o, "spec: {replicationConfiguration: [{availabilityZoneName: us-west-2b}]}")
	s.WaitTerminal(o, "InvalidSpec", "cannot change a replication")
	s.Edit(o, "replicationConfiguration: null")
	s.WaitAdvisory(o, "spec.replicationConfiguration", "protects")
	s.WantCalls(replications, 1)
	s.WantCalls(awsproxy.Operation("DeleteReplicationConfiguration"), 0)

	s.Edit(o, "replicationConfiguration: []")
	s.WantCalls(awsproxy.Operation("DeleteReplicationConfiguration"), 1)
	suite.Want(t, "the status", o.Field("status.replicationConfigurationStatus"), "")
}

func TestReplicationToAnExistingFileSystem(t *testing.T) {
	s := simulate(t)
	source := s.Make("FileSystem", "source", toCopy)
	replica := s.MakeReady("FileSystem", "copy", unprotected+", replicationConfiguration: []")
	s.WaitReady(source)
	s.WantIdle()
	s.WaitReady(source, replica)

	s.Delete(source)
	s.WaitTerminal(source, "DeletionBlocked", "no way back")
	s.WantCalls(awsproxy.Operation("DeleteReplicationConfiguration"), 0)
	s.RunAdvice(source, suite.ToForceDelete)
	s.WaitGone(source)
	s.WantCalls(awsproxy.Operation("DeleteReplicationConfiguration"), 1)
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
	s.Run(30 * time.Minute)
}

func write(s *suite.Simulation, o suite.Object) {
	moto.Fake(s.AWS, func(f *fakeefs.Fake) { f.Write(*fileSystemID(o), 1<<20) })
}

// replicating returns a source and its destination, both of which have seen the replication.
func replicating(s *suite.Simulation) (source, replica suite.Object) {
	s.T.Helper()
	replica = s.MakeReady("FileSystem", "copy", unprotected)
	source = s.MakeReady("FileSystem", "source", toCopy)
	s.Run(11 * time.Minute)
	return source, replica
}

// replicateAgain does what the messages of both objects say.
func replicateAgain(s *suite.Simulation, source, replica suite.Object) {
	s.T.Helper()
	s.Edit(replica, "fileSystemProtection: {replicationOverwriteProtection: ENABLED}")
	s.Edit(replica, unprotected)
	s.Edit(source, "replicationConfiguration: []")
	s.Edit(source, toCopy)
}

func TestAFailoverIsNotOverwritten(t *testing.T) {
	s := simulate(t)
	source, replica := replicating(s)
	failOver(s, source)
	s.Restart()
	s.WaitTerminal(source, "InvalidSpec", "would overwrite its files")
	s.WaitTerminal(replica, "InvalidSpec", "read-only")
	s.WantCalls(replications, 1)
	s.WantCalls(awsproxy.Operation("UpdateFileSystemProtection"), 1)

	replicateAgain(s, source, replica)
	s.WantCalls(replications, 2)
	suite.Want(t, "the consent, once used", source.Field("status.mayOverwriteDestination"), "")
}

func TestASourceWithNoStatusDoesNotOverwriteAFailover(t *testing.T) {
	s := simulate(t)
	source, replica := replicating(s)
	failOver(s, source)
	write(s, replica)
	s.Abandon(source)
	source = s.Make("FileSystem", "source", toCopy)
	s.WaitTerminal(source, "InvalidSpec", "holds 1054720 bytes", "would overwrite its files")
	s.WantCalls(replications, 1)

	replicateAgain(s, source, replica)
	s.WantCalls(replications, 2)
	s.WantCalls(awsproxy.Operation("CreateFileSystem"), 2)
}

func TestANewSourceOverwritesNoFiles(t *testing.T) {
	s := simulate(t)
	write(s, s.MakeReady("FileSystem", "copy", unprotected))
	s.WaitTerminal(s.Make("FileSystem", "new", toCopy), "InvalidSpec", "would overwrite its files")

	// Nor does one that replaces a source which had consent.
	lost := s.MakeReady("FileSystem", "lost", "replicationConfiguration: []")
	input := &efs.DeleteFileSystemInput{FileSystemId: fileSystemID(lost)}
	_, err := efs.NewFromConfig(s.AWS.Config).DeleteFileSystem(t.Context(), input)
	s.Must(err)
	s.WaitTerminal(lost, "Lost")
	s.Patch(lost, "spec: {"+toCopy+"}")
	s.RunAdvice(lost, suite.ToRecreate)
	s.WaitTerminal(lost, "InvalidSpec", "would overwrite its files")

	unknown := s.Make("FileSystem", "far", "replicationConfiguration: [{fileSystemID: fs-0123456789abcdef0}]")
	s.WaitNotReady(unknown, "", "cannot tell whether")
	s.WantCalls(replications, 0)
}

func TestAFailoverGetsNoSecondDestination(t *testing.T) {
	const toNew = "replicationConfiguration: [{region: us-west-2}]"
	s := simulate(t)
	source := s.MakeReady("FileSystem", "source", toNew)
	failOver(s, source)
	s.WaitTerminal(source, "InvalidSpec", "the replication to fs-", "a second destination")
	s.WantCalls(replications, 1)

	s.Edit(source, "replicationConfiguration: []")
	s.Edit(source, toNew)
	s.WantCalls(replications, 2)
}
