package kafka_test

import (
	"encoding/base64"
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/services/kafka/fakekafka"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// provisioned is a provisioned cluster, as either kind has it.
type provisioned struct {
	*suite.Simulation
	object suite.Object
	// nest is the format that puts the cluster's fields where the kind has them.
	nest string
}

var nests = map[string]string{"Cluster": "%s", "ServerlessCluster": "provisioned: {%s}"}

const small = "kafkaVersion: 3.8.x, numberOfBrokerNodes: 2, " +
	"brokerNodeGroupInfo: {instanceType: kafka.m5.large, clientSubnets: [subnet-1, subnet-2]}"

// eachKind runs a test on a ready cluster, with more of brokerNodeGroupInfo and of the other fields.
func eachKind(t *testing.T, brokers, more string, test func(*testing.T, provisioned)) {
	t.Parallel()
	spec := "kafkaVersion: 3.8.x, numberOfBrokerNodes: 2, brokerNodeGroupInfo: {instanceType: kafka.m5.large, " +
		"clientSubnets: [subnet-1, subnet-2], " + brokers + "}, " + more
	for kind, nest := range nests {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			test(t, provisioned{s, s.MakeReady(kind, "main", "name: main, "+fmt.Sprintf(nest, spec)), nest})
		})
	}
}

func (p provisioned) patch(spec string) { p.Patch(p.object, "spec: {"+fmt.Sprintf(p.nest, spec)+"}") }

func (p provisioned) edit(spec string) {
	p.T.Helper()
	p.patch(spec)
	p.WaitReady(p.object)
}

func (p provisioned) inAWS() *types.ClusterInfo {
	p.T.Helper()
	input := &kafka.DescribeClusterInput{ClusterArn: p.object.ARN()}
	out, err := kafka.NewFromConfig(p.AWS.Config).DescribeCluster(p.T.Context(), input)
	p.Must(err)
	return out.ClusterInfo
}

func properties(text string) string {
	return "serverProperties: " + base64.StdEncoding.EncodeToString([]byte(text))
}

func TestEachChangeIsOneOperation(t *testing.T) {
	eachKind(t, "", "encryptionInfo: {encryptionInTransit: {inCluster: true}}", func(t *testing.T, p provisioned) {
		p.MakeReady("Configuration", "main", "name: main, "+properties("num.partitions=2"))
		p.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("UpdateRebalancing"), Times: 1, Effect: awsproxy.LoseReply()})
		p.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("UpdateBrokerType"), Times: 1, Effect: awsproxy.After(p.Kill)})
		p.patch(`numberOfBrokerNodes: 4, kafkaVersion: 3.9.x, enhancedMonitoring: PER_BROKER, storageMode: TIERED,
  brokerNodeGroupInfo: {instanceType: kafka.m5.xlarge, storageInfo: {ebsStorageInfo: {volumeSize: 2000}}},
  configurationInfo: {configurationRef: {from: {name: main}}, revision: 1}, rebalancing: {status: PAUSED},
  encryptionInfo: {encryptionInTransit: {clientBroker: TLS_PLAINTEXT}}`)
		p.Run(30 * time.Minute)
		p.WaitReady(p.object)
		for _, operation := range []string{
			"BrokerCount", "BrokerStorage", "BrokerType", "ClusterKafkaVersion", "Monitoring",
			"Rebalancing", "Security", "Storage",
		} {
			p.WantCalls(awsproxy.Operation("Update"+operation), 1)
		}
		p.WantCalls(awsproxy.Operation("UpdateClusterConfiguration"), 0) // It went with the upgrade.
		suite.Want(t, "the revision", *p.inAWS().CurrentBrokerSoftwareInfo.ConfigurationRevision, 1)

		p.edit("configurationInfo: {revision: 2}")
		p.WantCalls(awsproxy.Operation("UpdateClusterConfiguration"), 1)
		p.WantIdle()
	})
}

func TestGrownStorageIsLeftAlone(t *testing.T) {
	eachKind(t, "storageInfo: {ebsStorageInfo: {volumeSize: 100}}", "", func(t *testing.T, p provisioned) {
		_, err := kafka.NewFromConfig(p.AWS.Config).UpdateBrokerStorage(t.Context(), &kafka.UpdateBrokerStorageInput{
			ClusterArn: p.object.ARN(), CurrentVersion: p.inAWS().CurrentVersion,
			TargetBrokerEBSVolumeInfo: []types.BrokerEBSVolumeInfo{
				{KafkaBrokerNodeId: new("All"), VolumeSizeGB: new(int32(150))},
			},
		})
		p.Must(err)
		p.WantIdle()
		const throughput = "brokerNodeGroupInfo: {storageInfo: {ebsStorageInfo: {provisionedThroughput: %s}}}"
		p.edit(fmt.Sprintf(throughput, "{enabled: true, volumeThroughput: 250}"))
		p.edit(fmt.Sprintf(throughput, "null"))
		volume := p.inAWS().BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo
		suite.Want(t, "the size", *volume.VolumeSize, 150)
		suite.Want(t, "provisioned throughput", *volume.ProvisionedThroughput.Enabled, false)
	})
}

func TestAccessIsOpenedAfterTheCreateAndClosedWhenRemoved(t *testing.T) {
	eachKind(t, `connectivityInfo: {publicAccess: {type: SERVICE_PROVIDED_EIPS},
  vpcConnectivity: {clientAuthentication: {sasl: {iam: {enabled: true}}}}}`,
		`clientAuthentication: {sasl: {iam: {enabled: true}}}, enhancedMonitoring: PER_BROKER,
  loggingInfo: {brokerLogs: {s3: {enabled: true, bucket: logs}}}`,
		func(t *testing.T, p provisioned) {
			p.WantCalls(awsproxy.Operation("UpdateConnectivity"), 2)
			suite.Want(t, "the brokers", p.object.Field("status.bootstrapBrokerStringSASLIAM"), "b-1.main.kafka.example:9098")
			p.edit("clientAuthentication: {sasl: {scram: {enabled: true}}}")
			p.edit(`brokerNodeGroupInfo: {connectivityInfo: null}, clientAuthentication: null, enhancedMonitoring: null,
  loggingInfo: null`)
			p.WaitAdvisory(p.object, "clientAuthentication.sasl.iam.enabled", "protects")
			have := p.inAWS()
			suite.Want(t, "public access", *have.BrokerNodeGroupInfo.ConnectivityInfo.PublicAccess.Type, "DISABLED")
			suite.Want(t, "IAM", *have.ClientAuthentication.Sasl.Iam.Enabled, true)
			suite.Want(t, "the monitoring", have.EnhancedMonitoring, "DEFAULT")
			suite.Want(t, "the logs", *have.LoggingInfo.BrokerLogs.S3.Enabled, false)
			p.WantIdle()
		})
}

func TestBootstrapBrokersChangeOnlyWithTheCluster(t *testing.T) {
	eachKind(t, "", "", func(t *testing.T, p provisioned) {
		const plain, iam = "status.bootstrapBrokerStringTLS", "status.bootstrapBrokerStringSASLIAM"
		p.edit("numberOfBrokerNodes: 6")
		picked := p.object.Field(plain)
		suite.Want(t, "whether there are brokers", picked != "", true)
		p.WantIdle()
		p.WaitReady(p.object)
		suite.Want(t, "the brokers", p.object.Field(plain), picked)

		p.edit("clientAuthentication: {sasl: {iam: {enabled: true}}}")
		suite.Want(t, "the closed listener", p.object.Field(plain), "")
		suite.Want(t, "whether the new listener shows", p.object.Field(iam) != "", true)
	})
}

func TestAFailedOperationIsReportedAndNotRepeated(t *testing.T) {
	eachKind(t, "", "", func(_ *testing.T, p provisioned) {
		moto.Fake(p.AWS, func(f *fakekafka.Fake) { f.Failure = "too many partitions" })
		p.patch("kafkaVersion: 3.9.x")
		p.WaitTerminal(p.object, "Failed", "too many partitions")
		moto.Fake(p.AWS, func(f *fakekafka.Fake) { f.Failure = "" })
		p.Restart()
		p.Run(30 * time.Minute)
		p.WantCalls(awsproxy.Operation("UpdateClusterKafkaVersion"), 1)
		p.WaitReady(p.object)
	})
}

func TestARefusedChangeHoldsUpNoOther(t *testing.T) {
	eachKind(t, "", "", func(t *testing.T, p provisioned) {
		p.patch("numberOfBrokerNodes: 3, enhancedMonitoring: PER_BROKER")
		p.Run(30 * time.Minute)
		p.WaitTerminal(p.object, "", "multiple of the number of zones")
		suite.Want(t, "the monitoring", p.inAWS().EnhancedMonitoring, "PER_BROKER")
	})
}

func TestSCRAMSecrets(t *testing.T) {
	const secret = "arn:aws:secretsmanager:us-west-2:111122223333:secret:"
	eachKind(t, "", "clientAuthentication: {sasl: {scram: {enabled: true}}}", func(_ *testing.T, p provisioned) {
		p.Patch(p.object,
			fmt.Sprintf("spec: {associatedSCRAMSecrets: ['%[1]sAmazonMSK_a', '%[1]sbad', '%[1]sAmazonMSK_b']}", secret))
		p.Run(30 * time.Minute)
		p.WaitTerminal(p.object, "", "must start with AmazonMSK_")
		p.WantCalls(awsproxy.Match{Operation: "BatchAssociateScramSecret", Contains: "AmazonMSK_"}, 2)
		p.Edit(p.object, "associatedSCRAMSecrets: null")
		p.WantCalls(awsproxy.Operation("BatchDisassociateScramSecret"), 2)
	})
}

func TestPolicy(t *testing.T) {
	const policy = `policy: '{"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "kafka:%s"}]}'`
	eachKind(t, "", "", func(_ *testing.T, p provisioned) {
		for _, spec := range []string{
			fmt.Sprintf(policy, "A"), fmt.Sprintf(policy, "B"), "policy: null", `policy: ""`, fmt.Sprintf(policy, "C"),
		} {
			p.Edit(p.object, spec)
		}
		p.WantIdle()
		p.WantCalls(awsproxy.Operation("PutClusterPolicy"), 3)
		p.WantCalls(awsproxy.Operation("DeleteClusterPolicy"), 1)
	})
}

func TestOnlyARealEditIsARevision(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("Configuration", "main", "name: main, description: first, "+properties("a=1\nb=2\n"))
	s.Edit(o, properties("  a = 1\r\n\r\nb=2"))
	suite.Want(t, "the revision", o.Field("status.latestRevision.revision"), "1")
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation("UpdateConfiguration"), Times: 1, Effect: awsproxy.LoseReply()})
	s.Edit(o, properties("a=1 b=2"))
	suite.Want(t, "the description", o.Field("status.latestRevision.description"), "first")
	s.Edit(o, "description: null")
	s.WantIdle()
	suite.Want(t, "the revision", o.Field("status.latestRevision.revision"), "3")
}

func TestAnothersConfigurationIsLeftAlone(t *testing.T) {
	s := simulate(t)
	input := &kafka.CreateConfigurationInput{Name: new("main"), ServerProperties: []byte("a=1")}
	_, err := kafka.NewFromConfig(s.AWS.Config).CreateConfiguration(t.Context(), input)
	s.Must(err)
	o := s.Apply(manifest("Configuration", "main", "name: main, "+properties("a=2")))
	s.WaitTerminal(o, "NotOwned")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestTheOtherKindOfTheSameNameClaimsNothing(t *testing.T) {
	t.Parallel()
	for _, kinds := range []struct{ owner, create, rival string }{
		{"Cluster", "CreateCluster", "ServerlessCluster"}, {"ServerlessCluster", "CreateClusterV2", "Cluster"},
	} {
		t.Run(kinds.owner, func(t *testing.T) {
			s := simulate(t)
			s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation(kinds.create), Times: 1, Effect: awsproxy.After(s.Kill)})
			owner := s.MakeReady(kinds.owner, "orders", "name: orders, "+fmt.Sprintf(nests[kinds.owner], small))
			rival := s.Apply(manifest(kinds.rival, "orders", "name: orders, "+fmt.Sprintf(nests[kinds.rival], small)))
			s.WaitTerminal(rival, "NotOwned")
			s.Destroy(rival)
			s.WaitGone(rival)
			s.WaitReady(owner)
			s.WantCalls(awsproxy.Operation(kinds.create), 1)
			s.WantCalls(awsproxy.Match{Writes: true}, 1)
		})
	}
}

func TestClusterAsACKFillsIt(t *testing.T) {
	simulate(t).CreateThenAdopt("kafka", "Cluster", `name: filled, kafkaVersion: 3.8.x, numberOfBrokerNodes: 2,
  brokerNodeGroupInfo: {brokerAZDistribution: DEFAULT, instanceType: kafka.m5.large,
    clientSubnets: [subnet-1, subnet-2],
    storageInfo: {ebsStorageInfo: {volumeSize: 100}}, connectivityInfo: {publicAccess: {type: DISABLED},
      vpcConnectivity: {clientAuthentication: {sasl: {iam: {enabled: false}}, tls: {enabled: false}}}}},
  clientAuthentication: {tls: {enabled: false, certificateAuthorityARNList: []}, unauthenticated: {enabled: true}},
  encryptionInfo: {encryptionInTransit: {clientBroker: TLS, inCluster: true}}, enhancedMonitoring: DEFAULT,
  openMonitoring: {prometheus: {jmxExporter: {enabledInBroker: false}}}, storageMode: LOCAL`, "TagResource")
}

func TestAClusterOutlastsARenameAndARestore(t *testing.T) {
	t.Parallel()
	for kind, nest := range nests {
		t.Run(kind, func(t *testing.T) { simulate(t).RenameAndRestore(kind, "name: main, "+fmt.Sprintf(nest, small)) })
	}
}
