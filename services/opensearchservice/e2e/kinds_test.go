package opensearchservice_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	fakes "github.com/ackord/ackord/services/opensearchservice/fakeopensearchservice"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const update = "UpdateDomainConfig"

func domain(s *suite.Simulation, spec string) suite.Object {
	s.T.Helper()
	return s.MakeReady("Domain", "main", "name: main, "+spec)
}

func inAWS(s *suite.Simulation) *types.DomainStatus {
	s.T.Helper()
	input := &opensearch.DescribeDomainInput{DomainName: new("main")}
	out, err := opensearch.NewFromConfig(s.AWS.Config).DescribeDomain(s.T.Context(), input)
	s.Must(err)
	return out.DomainStatus
}

func TestEditsShareOneDeployment(t *testing.T) {
	s := simulate(t)
	o := domain(s, `ebsOptions: {ebsEnabled: true, volumeType: gp3, volumeSize: 10}, vpcOptions: {subnetIDs: [subnet-1]},
  clusterConfig: {instanceType: m6g.large.search, dedicatedMasterEnabled: true, dedicatedMasterCount: 3,
    zoneAwarenessEnabled: true, zoneAwarenessConfig: {availabilityZoneCount: 2}}`)
	suite.Want(t, "the host", o.Field("status.host"), "vpc-main.es.example")

	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Operation(update), Times: 1, Effect: awsproxy.LoseReply()})
	s.Edit(o,
		"ebsOptions: {volumeSize: 200}, clusterConfig: {dedicatedMasterEnabled: false, zoneAwarenessEnabled: false}")
	s.WantCalls(awsproxy.Operation(update), 1)
	s.WantCalls(awsproxy.Match{Operation: update, Contains: "VPCOptions"}, 0)
	suite.Want(t, "the throughput", *inAWS(s).EBSOptions.Throughput, 250)

	s.Edit(o, "ebsOptions: {volumeType: gp2}")
	s.WantCalls(awsproxy.Operation(update), 2)
	s.WantIdle()
}

func TestALargeVolumeGrowsWithTheSpeedsThatAWSChooses(t *testing.T) {
	s := simulate(t)
	o := domain(s, "ebsOptions: {ebsEnabled: true, volumeType: gp3, volumeSize: 1400}")
	s.Edit(o, "ebsOptions: {volumeSize: 4000}")
	suite.Want(t, "the IOPS", *inAWS(s).EBSOptions.Iops, 12000)
	suite.Want(t, "the throughput", *inAWS(s).EBSOptions.Throughput, 500)
}

func TestFeaturesThatTheDomainCannotHaveAreNotSentBack(t *testing.T) {
	const queries = "aimlOptions: {naturalLanguageQueryGenerationOptions: {desiredState: %s}}"
	s := simulate(t)
	o := domain(s, "clusterConfig: {instanceType: m6g.large.search}, "+fmt.Sprintf(queries, "DISABLED"))
	s.WantCalls(awsproxy.Operation(update), 0)
	s.Edit(o, fmt.Sprintf(queries, "ENABLED"))
	s.Edit(o, "clusterConfig: {instanceType: or1.large.search}, aimlOptions: {s3VectorsEngine: {enabled: true}}")
	suite.Want(t, "the engine", *inAWS(s).AIMLOptions.S3VectorsEngine.Enabled, true)
	s.Edit(o, "aimlOptions: {s3VectorsEngine: null}")
	suite.Want(t, "the removed engine", *inAWS(s).AIMLOptions.S3VectorsEngine.Enabled, false)
}

func TestIdentityCenterFollowsTheCreateAndEndsWithoutItsDetails(t *testing.T) {
	s := simulate(t)
	o := domain(s, `identityCenterOptions: {enabledAPIAccess: true, rolesKey: GroupId,
  identityCenterInstanceARN: "arn:aws:sso:::instance/ssoins-0123456789abcdef"}`)
	suite.Want(t, "the access", *inAWS(s).IdentityCenterOptions.EnabledAPIAccess, true)
	s.Edit(o, "identityCenterOptions: {enabledAPIAccess: false}")
	suite.Want(t, "the ended access", *inAWS(s).IdentityCenterOptions.EnabledAPIAccess, false)
	s.WantCalls(awsproxy.Operation(update), 2)
}

func TestAdvancedOptions(t *testing.T) {
	const clauses = "indices.query.bool.max_clause_count"
	s := simulate(t)
	o := domain(s, `advancedOptions: {`+clauses+`: "2048", override_main_response_version: "false"}`)
	s.WantIdle()
	s.Edit(o, `advancedOptions: {`+clauses+`: null, indices.fielddata.cache.size: "40"}`)
	suite.Want(t, clauses, inAWS(s).AdvancedOptions[clauses], "1024")
	s.Edit(o, "advancedOptions: null")
	suite.Want(t, "the cache", inAWS(s).AdvancedOptions["indices.fielddata.cache.size"], "20")
	s.WantIdle()
	s.WantCalls(awsproxy.Operation(update), 2)
}

func TestExplicitIndexesStayForbiddenUntilSpecAllowsThem(t *testing.T) {
	const option = "rest.action.multi.allow_explicit_index"
	s := simulate(t)
	o := domain(s, `advancedOptions: {`+option+`: "false"}`)
	for _, options := range []string{`{` + option + `: null, indices.fielddata.cache.size: "40"}`, "null"} {
		s.Edit(o, "advancedOptions: "+options)
		suite.Want(t, "the option after "+options, inAWS(s).AdvancedOptions[option], "false")
	}
	s.WantIdle()
	s.Edit(o, `advancedOptions: {`+option+`: "true"}`)
	suite.Want(t, "the option", inAWS(s).AdvancedOptions[option], "true")
}

func TestAPolicyIsNotOpenedWithoutWhatNarrowsIt(t *testing.T) {
	t.Parallel()
	const open = `accessPolicies: '{"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "es:*"}]}'`
	for name, narrowing := range map[string]string{
		"a refused option": `advancedOptions: {rest.action.multi.allow_explicit_index: "false",
  override_main_response_version: "true"}`,
		"a group that is awaited": "vpcOptions: {securityGroupRefs: [{from: {name: narrow}}]}",
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			o := domain(s, "vpcOptions: {subnetIDs: [subnet-1]}")
			s.Patch(o, "spec: {softwareUpdateOptions: {autoSoftwareUpdateEnabled: true}, "+open+", "+narrowing+"}")
			s.Run(30 * time.Minute)
			suite.Want(t, "the policy", *inAWS(s).AccessPolicies, "")
			suite.Want(t, "the unrelated edit", *inAWS(s).SoftwareUpdateOptions.AutoSoftwareUpdateEnabled, true)
		})
	}
}

func TestRemovedLogsAreSwitchedOff(t *testing.T) {
	const log = "{cloudWatchLogsLogGroupARN: 'arn:aws:logs:us-west-2:111122223333:log-group:search'}"
	s := simulate(t)
	o := domain(s, "logPublishingOptions: {INDEX_SLOW_LOGS: "+log+", SEARCH_SLOW_LOGS: "+log+"}")
	s.Edit(o, "logPublishingOptions: {INDEX_SLOW_LOGS: null}")
	suite.Want(t, "the index log", *inAWS(s).LogPublishingOptions["INDEX_SLOW_LOGS"].Enabled, false)
	suite.Want(t, "the search log", *inAWS(s).LogPublishingOptions["SEARCH_SLOW_LOGS"].Enabled, true)
	s.Edit(o, "logPublishingOptions: null")
	suite.Want(t, "the search log", *inAWS(s).LogPublishingOptions["SEARCH_SLOW_LOGS"].Enabled, false)
	s.WantIdle()
	s.WantCalls(awsproxy.Operation(update), 2)
}

func TestMasterPassword(t *testing.T) {
	s := simulate(t)
	secret := s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: master}, data: {password: Rmlyc3QtcGFzczE=}}")
	o := domain(s, `domainEndpointOptions: {enforceHTTPS: true}, advancedSecurityOptions: {enabled: true,
  internalUserDatabaseEnabled: true,
  masterUserOptions: {masterUserName: admin, masterUserPassword: {name: master, key: password}}}`)
	s.WantIdle()

	s.Patch(secret, "data: {password: U2Vjb25kLXBhc3My}")
	s.Run(time.Hour)
	s.WaitReady(o)
	moto.Fake(s.AWS, func(f *fakes.Fake) { suite.Want(t, "the password", f.Passwords["main"], "Second-pass2") })
	if shown := fmt.Sprint(o.Field("status"), s.Events(o)); strings.Contains(shown, "-pass") {
		t.Errorf("a password shows in %s", shown)
	}

	s.Edit(o, "advancedSecurityOptions: null, domainEndpointOptions: null")
	s.WaitAdvisory(o, "spec.advancedSecurityOptions.enabled", "spec.domainEndpointOptions.enforceHTTPS")
	s.WantCalls(awsproxy.Operation(update), 1)
}

func TestAChangeThatFailsValidationCanBeCorrected(t *testing.T) {
	s := simulate(t)
	o := domain(s, "clusterConfig: {instanceCount: 2}")
	moto.Fake(s.AWS, func(f *fakes.Fake) { f.ValidationFailure = "too few free addresses" })
	s.Patch(o, "spec: {clusterConfig: {instanceCount: 40}}")
	s.WaitTerminal(o, "Failed", "too few free addresses")
	s.Restart()
	s.Run(30 * time.Minute)
	s.WantCalls(awsproxy.Operation(update), 1)

	moto.Fake(s.AWS, func(f *fakes.Fake) { f.ValidationFailure = "" })
	s.Edit(o, "clusterConfig: {instanceCount: 4}")
	suite.Want(t, "the count", *inAWS(s).ClusterConfig.InstanceCount, 4)
}

func TestUpgradeAndAutoTune(t *testing.T) {
	s := simulate(t)
	o := domain(s, `engineVersion: OpenSearch_2.17, autoTuneOptions: {desiredState: ENABLED},
  clusterConfig: {instanceType: m6g.large.search}`)
	s.Edit(o, `engineVersion: OpenSearch_2.19, autoTuneOptions: {desiredState: DISABLED},
  clusterConfig: {instanceType: t3.small.search}`)
	s.WantCalls(awsproxy.Operation(update), 2)
	s.WantCalls(awsproxy.Operation("UpgradeDomain"), 1)

	s.Patch(o, "spec: {engineVersion: OpenSearch_2.17, clusterConfig: {instanceCount: 2}}")
	s.WaitTerminal(o, "", "not supported")
	suite.Want(t, "the count", *inAWS(s).ClusterConfig.InstanceCount, 2)
}

func TestDomainAsACKFillsIt(t *testing.T) {
	simulate(t).CreateThenAdopt("opensearchservice", "Domain", `name: filled, accessPolicies: "", ipAddressType: ipv4,
  advancedOptions: {override_main_response_version: "false", rest.action.multi.allow_explicit_index: "true"},
  advancedSecurityOptions: {anonymousAuthEnabled: false, enabled: false, internalUserDatabaseEnabled: false},
  autoTuneOptions: {desiredState: DISABLED, useOffPeakWindow: false}, cognitoOptions: {enabled: false},
  clusterConfig: {coldStorageOptions: {enabled: false}, dedicatedMasterEnabled: false, dedicatedMasterCount: 3,
    instanceCount: 1, instanceType: t3.small.search, warmEnabled: false, zoneAwarenessEnabled: false},
  ebsOptions: {ebsEnabled: true, volumeSize: 10, volumeType: gp2, iops: 0}, engineVersion: OpenSearch_2.19,
  offPeakWindowOptions: {enabled: true, offPeakWindow: {windowStartTime: {hours: 2, minutes: 0}}}`, "AddTags")
}

func TestAnUnreadableEndpointIsNotAbsent(t *testing.T) {
	s := simulate(t)
	domain(s, "vpcOptions: {subnetIDs: [subnet-1]}")
	const spec = "domainRef: {from: {name: main}}, vpcOptions: {subnetIDs: [subnet-2]}"
	o := s.MakeReady("VPCEndpoint", "first", spec)
	s.WaitTerminal(s.Apply(manifest("VPCEndpoint", "second", spec)), "")

	moto.Fake(s.AWS, func(f *fakes.Fake) { f.EndpointsUnreadable = true })
	s.Run(time.Hour)
	s.WaitFor(o, func() error {
		if !strings.Contains(o.Field("status.conditions"), "SERVER_ERROR") {
			return fmt.Errorf("the fault is not reported")
		}
		return nil
	})
	s.WantCalls(awsproxy.Operation("CreateVpcEndpoint"), 1)
}

func TestADomainOutlastsARenameAndARestore(t *testing.T) {
	simulate(t).RenameAndRestore("Domain", "name: main")
}
