package dynamodb_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var (
	createBackup = awsproxy.Match{Operation: "CreateBackup"}
	listBackups  = awsproxy.Match{Operation: "ListBackups"}
	tableDeletes = awsproxy.Match{Operation: "DeleteTable"}
	accessDenied = awsproxy.Fail(awsproxy.Error{Code: "AccessDeniedException", Message: "not authorized"})
)

// account is DynamoDB as a test sees it, in a cluster or in a simulation.
type account struct {
	*testing.T
	client *dynamodb.Client
}

func outside(s *simulation) account { return account{s.T, client(s)} }

func (a account) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func (a account) putItem(id string) {
	a.Helper()
	item := map[string]types.AttributeValue{"id": &types.AttributeValueMemberS{Value: id}}
	_, err := a.client.PutItem(a.Context(), &dynamodb.PutItemInput{TableName: new("orders"), Item: item})
	a.must(err)
}

func tableWithItem(s *simulation) suite.Object {
	s.T.Helper()
	o := s.Apply(onDemand)
	s.WaitReady(o)
	outside(s).putItem("first")
	return o
}

func (a account) backups() []types.BackupSummary {
	a.Helper()
	out, err := a.client.ListBackups(a.Context(), &dynamodb.ListBackupsInput{})
	a.must(err)
	return out.BackupSummaries
}

// withoutFinal leaves out the backups that deleting a Table made.
func withoutFinal(all []types.BackupSummary) []types.BackupSummary {
	return slices.DeleteFunc(all, func(b types.BackupSummary) bool { return strings.Contains(*b.BackupName, "-final-") })
}

// wantOneBackupOf restores the account's only backup, and counts its items.
func (a account) wantOneBackupOf(items int32) {
	a.Helper()
	all := a.backups()
	if len(all) != 1 {
		a.Fatalf("there are %d backups", len(all))
	}
	_, err := a.client.RestoreTableFromBackup(a.Context(),
		&dynamodb.RestoreTableFromBackupInput{BackupArn: all[0].BackupArn, TargetTableName: new("restored")})
	a.must(err)
	scanned, err := a.client.Scan(a.Context(), &dynamodb.ScanInput{TableName: new("restored")})
	a.must(err)
	suite.Want(a.T, "the number of restored items", scanned.Count, items)
}

func TestFinalBackupIsAvailableBeforeTheDelete(t *testing.T) {
	s := simulate(t)
	o := tableWithItem(s)
	s.WantCalls(listBackups, 0)
	creating := s.AWS.Add(awsproxy.Rule{Match: listBackups, Effect: awsproxy.Rewrite(`"AVAILABLE"`, `"CREATING"`)})
	s.Delete(o)
	s.WaitNotReady(o, "", "waiting for the final backup orders-final-")
	s.WaitHits(creating, 3)
	s.WantCalls(tableDeletes, 0)
	creating.Remove()
	s.WaitGone(o)
	outside(s).wantOneBackupOf(1)

	// A later table of the same name gets its own, and leaves this one's alone.
	o = tableWithItem(s)
	s.Delete(o)
	s.WaitGone(o)
	suite.Want(t, "the number of backups", len(outside(s).backups()), 2)
}

func TestFinalBackupIsTakenOnceAcrossALostReply(t *testing.T) {
	s := simulate(t)
	o := tableWithItem(s)
	s.AWS.Add(awsproxy.Rule{Match: createBackup, Times: 1, Effect: awsproxy.LoseReply()})
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(createBackup, 1)
	outside(s).wantOneBackupOf(1)
}

func TestFinalBackupIsTakenOnceAcrossACrash(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "dynamodb")
	o := s.Apply(onDemand)
	s.WaitReady(o)
	tables := account{t, dynamodb.NewFromConfig(s.AWS.Config)}
	tables.putItem("first")
	s.AWS.Add(awsproxy.Rule{Match: createBackup, Times: 1, Effect: awsproxy.After(s.Controller.Kill)})
	s.Delete(o)
	s.WaitKilled()
	s.Start()
	s.WaitGone(o)
	s.WantCalls(createBackup, 1)
	tables.wantOneBackupOf(1)
}

func TestFinalBackupIsReplacedOnceStale(t *testing.T) {
	s := simulate(t)
	o := tableWithItem(s)
	refusal := s.AWS.Add(awsproxy.Rule{Match: tableDeletes, Effect: accessDenied})
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "not authorized")

	outside(s).putItem("second")
	moto.Fake(s.AWS, func(f *fakedynamodb.Fake) { f.AgeBackups(24 * time.Hour) })
	refusal.Remove()
	since := time.Now()
	s.Restart()
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Operation: "CreateBackup", Since: since}, 1)
	outside(s).wantOneBackupOf(2)
}

func TestFinalBackupThatFailsBlocksUntilSkipped(t *testing.T) {
	const skip = "dynamodb.services.k8s.aws/skip-final-snapshot"
	s := simulate(t)
	o := tableWithItem(s)
	s.AWS.Add(awsproxy.Rule{Match: createBackup, Effect: accessDenied})
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "not authorized", skip)
	s.WantCalls(tableDeletes, 0)

	s.Annotate(o, skip, "true")
	s.WaitGone(o)
	s.WantCalls(tableDeletes, 1)
	suite.Want(t, "the number of backups", len(outside(s).backups()), 0)
}
