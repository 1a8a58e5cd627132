package lambda_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestWhatArrivesLaterIsWaitedFor(t *testing.T) {
	const (
		image       = "111122223333.dkr.ecr.us-west-2.amazonaws.com/app:2"
		accessPoint = "arn:aws:elasticfilesystem:us-west-2:111122223333:access-point/fsap-0123456789abcdef0"
		named       = "name: main, role: '" + role + "', "
	)
	mapping := func(source string) string {
		return manifest("EventSourceMapping", "main", "functionName: other, "+source)
	}
	for name, test := range map[string]struct{ missing, manifest, awaited string }{
		"an archive": {"app.zip", manifest("Function", "main", named+
			"runtime: python3.13, handler: app.handler, code: {s3Bucket: builds, s3Key: app.zip}"), "the package"},
		"an image": {image, manifest("Function", "main", named+
			"packageType: Image, code: {imageURI: '"+image+"'}"), "the package"},
		"a mount target": {accessPoint, function(
			"fileSystemConfigs: [{arn: '" + accessPoint + "', localMountPath: /mnt/data}]"), "the mount targets"},
		"a queue":  {"arn:aws:sqs:us-west-2:111122223333:orders", mapping(queue), "the event source"},
		"a stream": {"arn:aws:kinesis:us-west-2:111122223333:stream/orders", mapping(stream), "the event source"},
	} {
		t.Run(name, func(t *testing.T) {
			s := simulate(t)
			outsideFunction(s, "other")
			moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.Missing = test.missing })
			o := s.Apply(test.manifest)
			s.WaitNotReady(o, "Waiting", "waiting for "+test.awaited)
			moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.Missing = "" })
			settle(s, o)
		})
	}
}

// Reported in aws-cloudformation/cloudformation-coverage-roadmap#835: EC2's throttle comes as a bad parameter.
func TestEC2sThrottleIsNoFault(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{Match: createFunction, Times: 2, Effect: awsproxy.Fail(awsproxy.Error{
		Code:    "InvalidParameterValueException",
		Message: "Your request has been throttled by EC2, please make sure you have enough API rate limit.",
	})})
	settle(s, applyFunction(s, ""))
	s.WantCalls(createFunction, 3)
}

func TestAReplicatedFunctionIsDeletedOnceItsReplicasHaveGone(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(function(""))
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.Replicated = "main" })
	s.Delete(o)
	s.Run(time.Hour)
	s.WaitNotReady(o, "DeletionBlocked", "waiting for CloudFront")
	suite.Want(s.T, "whether it is stalled", o.Condition(suite.Terminal).Status == "True", false)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.Replicated = "" })
	s.WaitGone(o)
}

func TestAFunctionThatFailedBeforeItsRoleHadSpreadIsMended(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.RoleSpreadsAt = f.In(5 * time.Minute) })
	s.ApplyReady(function("vpcConfig: {subnetIDs: [subnet-1], securityGroupIDs: [sg-1]}"))
	s.WantIdle()
	s.WantCalls(createFunction, 1)
	s.WantCalls(updateConfiguration, 1)
}

func TestAFunctionThatNoUpdateMendsNamesTheWayOut(t *testing.T) {
	s := simulate(t)
	moto.Fake(s.AWS, func(f *fakelambda.Fake) { f.FullSubnet = "subnet-f011" })
	o := applyFunction(s, fullSubnet)
	s.Run(20 * time.Minute)
	s.WaitTerminal(o, "Failed", "SubnetOutOfIPAddresses", "delete the object and apply it again")
	s.WantIdle()
	s.DeleteAndWait(o)
}
