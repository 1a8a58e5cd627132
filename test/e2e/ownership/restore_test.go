package ownership_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

func TestARestoreUnderAnotherClusterIDCreatesNothing(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "ec2", "kms")
	const inVPC = "vpcRef: {from: {name: main}}, "
	before := []suite.Object{
		ready(s, "ec2/VPC", "main", "cidrBlocks: [10.0.0.0/16]"),
		ready(s, "kms/Key", "main", "description: main"),
		ready(s, "ec2/Subnet", "main", inVPC+"cidrBlock: 10.0.1.0/24"),
		ready(s, "ec2/SecurityGroup", "main", inVPC+"name: main, description: main"),
	}
	since := time.Now()
	after := s.RestoreUnder("another-cluster", before...)
	for _, o := range after[:2] {
		s.WaitTerminal(o, "NotOwned", prefix+"adopt-from="+world.ClusterID+"/"+s.Namespace+"/main", suite.ToRecreate)
	}
	wantWrites(s, since)

	s.TakeOverAll(after...)
	for i, o := range after {
		if got, want := o.Field(arn), before[i].Field(arn); got != want {
			t.Errorf("%s has %s, want %s", o, got, want)
		}
	}
	for _, create := range []string{"CreateVpc", "CreateKey", "CreateSubnet", "CreateSecurityGroup"} {
		s.WantCalls(awsproxy.Match{Operation: create}, 1)
	}
}

func TestARestoredObjectWhoseResourceIsNowhereWaitsToBeAsked(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "ec2")
	vpc := ready(s, "ec2/VPC", "main", "cidrBlocks: [10.0.0.0/16]")
	s.Stop()
	_, err := ec2.NewFromConfig(s.AWS.Config).DeleteVpc(t.Context(), &ec2.DeleteVpcInput{VpcId: new(vpc.Field("status.vpcID"))})
	s.Must(err)
	since := time.Now()
	vpc = s.RestoreUnder("another-cluster", vpc)[0]
	s.WaitTerminal(vpc, "Lost", "nothing is created")
	wantWrites(s, since)

	s.RunAdvice(vpc, suite.ToRecreate)
	s.WaitReady(vpc)
	s.WantCalls(awsproxy.Match{Operation: "CreateVpc"}, 2)
}

func TestALostTableComesBackByARestoreOrOnceByRequest(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "dynamodb")
	ctx, client, name := t.Context(), dynamodb.NewFromConfig(s.AWS.Config), new("orders")
	o := ready(s, "dynamodb/Table", "orders", table)
	s.WaitEvent(o, "Created", o.Field(arn))
	lose := func(creates int) {
		t.Helper()
		_, err := client.DeleteTable(ctx, &dynamodb.DeleteTableInput{TableName: name})
		s.Must(err)
		s.WaitTerminal(o, "Lost", "Restore it under its name")
		s.WantCalls(awsproxy.Match{Operation: "CreateTable"}, creates)
	}

	lose(1)
	s.RunAdvice(o, suite.ToRecreate)
	s.WaitReady(o)
	backup, err := client.CreateBackup(ctx, &dynamodb.CreateBackupInput{TableName: name, BackupName: name})
	s.Must(err)

	lose(2) // The annotation is still there.
	_, err = client.RestoreTableFromBackup(ctx, &dynamodb.RestoreTableFromBackupInput{
		BackupArn: backup.BackupDetails.BackupArn, TargetTableName: name,
	})
	s.Must(err)
	s.WaitReady(o)
	s.WaitEvent(o, "Adopted", o.Field(arn))
	s.WantCalls(awsproxy.Match{Operation: "CreateTable"}, 2)
}
