package documentdb_test

import (
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/docdb"
	"github.com/aws/aws-sdk-go-v2/service/docdb/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// plant makes a subnet group, a cluster and an instance of one name, as another tool would.
func plant(s *suite.Simulation, name, engine string, tags ...types.Tag) {
	outside(s, (*sdk.Client).CreateDBSubnetGroup, sdk.CreateDBSubnetGroupInput{
		DBSubnetGroupName: &name, DBSubnetGroupDescription: &name, SubnetIds: []string{"subnet-1", "subnet-2"}, Tags: tags,
	})
	outside(s, (*sdk.Client).CreateDBCluster, sdk.CreateDBClusterInput{
		DBClusterIdentifier: &name, Engine: &engine, DBSubnetGroupName: &name, Tags: tags,
	})
	outside(s, (*sdk.Client).CreateDBInstance, sdk.CreateDBInstanceInput{
		DBInstanceIdentifier: &name, DBClusterIdentifier: &name, Engine: &engine, DBInstanceClass: new("db.r6g.large"),
		Tags: tags,
	})
	s.Run(recheck)
}

// wantLeftAlone requires that each object is refused, and goes with no write to AWS.
func wantLeftAlone(s *suite.Simulation, text string, objects ...suite.Object) {
	s.T.Helper()
	before := len(s.AWS.Calls(awsproxy.Match{Writes: true}))
	for _, o := range objects {
		s.WaitTerminal(o, "", text)
		s.Annotate(o, "services.k8s.aws/deletion-policy", "delete")
	}
	s.DeleteAndWait(objects...)
	s.WantCalls(awsproxy.Match{Writes: true}, before)
}

func TestAnotherServicesDatabaseIsNeverAdopted(t *testing.T) {
	s := simulate(t)
	plant(s, "shop", "aurora-postgresql")
	const adopt = "adoption-policy: adopt-or-create"
	wantLeftAlone(s, "aurora-postgresql", cluster(s, "shop", managed, adopt), instance(s, "shop", "", adopt))
	wantLeftAlone(s, "service rds", cluster(s, "shop", managed))
	wantLeftAlone(s, "service rds", s.Make("DBCluster", "shop", "dbClusterIdentifier: shop", "adoption-policy: adopt"))
	wantLeftAlone(s, "service rds",
		s.Make("DBCluster", "shop", "dbClusterIdentifier: shop, engine: aurora-postgresql", adopt))
}

func TestAnRDSObjectOfTheSameNameKeepsItsResource(t *testing.T) {
	s := simulate(t)
	// The owner tag that an object named shop gives, whatever its service.
	sample := s.Make("DBSubnetGroup", "shop", subnets+"name: sample")
	s.WaitReady(sample)
	tags := outside(s, (*sdk.Client).ListTagsForResource, sdk.ListTagsForResourceInput{
		ResourceName: new(sample.Field("status.ackResourceMetadata.arn")),
	}).TagList
	s.DeleteAndWait(sample)
	for index, tag := range tags {
		if *tag.Key != parts.OwnerTag {
			tags[index].Value = new(strings.Replace(*tag.Value, "documentdb-", "rds-", 1))
		}
	}
	plant(s, "shop", "docdb", tags...)
	wantLeftAlone(s, "the rds controller",
		s.Make("DBSubnetGroup", "shop", subnets+"name: shop"), cluster(s, "shop", managed), instance(s, "shop", ""))
}

func TestImportTakesOnlyWhatIsDocumentDBs(t *testing.T) {
	s := simulate(t)
	plant(s, "documents", "docdb")
	plant(s, "graph", "neptune")
	plant(s, "tables", "aurora-mysql")
	out := s.MustAckord("import", "documentdb")
	for _, o := range s.AdoptImported(out.Stdout) {
		suite.Equal(s, o.GetName(), "documents")
	}
	s.WantSent("AddTagsToResource", parts.OwnerTag, 3)
}
