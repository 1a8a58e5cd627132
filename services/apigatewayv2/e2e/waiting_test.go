package apigatewayv2_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestAnAuthorizerWaitsForItsIssuer(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	moto.Fake(s.AWS, func(f *fakeapigatewayv2.Fake) { f.SilentIssuer = "https://id.example.com" })
	o := s.apply("Authorizer", "users", inShop+`name: users, authorizerType: JWT,
		identitySource: [$request.header.Authorization], jwtConfiguration: {issuer: "https://id.example.com", audience: [shop]}`)
	s.WaitNotReady(o, "Waiting", "waiting for the issuer")
	moto.Fake(s.AWS, func(f *fakeapigatewayv2.Fake) { f.SilentIssuer = "" })
	s.WaitReady(o)
}

func TestADeploymentComesAndGoesWithTheStageThatItNames(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	s.addRoutes("orders")
	deployment := s.apply("Deployment", "first", inShop+"stageName: live")
	s.WaitNotReady(deployment, "Waiting", "waiting for the stage")
	stage := s.ready("Stage", "live", inShop+"stageName: live")
	s.WaitReady(deployment)
	s.DeleteAndWait(deployment, stage)
}

// Each user names the resource by its id, so no reference orders the deletions.
func TestADeletionWaitsForWhatUsesTheResource(t *testing.T) {
	for name, build := range map[string]func(s scene) (used, user suite.Object){
		"a deployment": func(s scene) (used, user suite.Object) {
			s.addRoutes("orders")
			used = s.ready("Deployment", "first", inShop+"description: first")
			return used, s.ready("Stage", "live", inShop+"stageName: live, deploymentID: '"+*id(used, "deploymentID")+"'")
		},
		"a link": func(s scene) (used, user suite.Object) {
			used = s.ready("VPCLink", "inside", "name: inside, subnetIDs: [subnet-1]")
			return used, s.ready("Integration", "inside", inShop+`integrationType: HTTP_PROXY, payloadFormatVersion: "1.0",
				connectionType: VPC_LINK, connectionID: '`+*id(used, "vpcLinkID")+"'")
		},
		"a stage": func(s scene) (used, user suite.Object) {
			used = s.ready("Stage", "live", inShop+"stageName: live")
			s.ready("DomainName", "shop", "domainName: shop.example.com, domainNameConfigurations: [{endpointType: REGIONAL}]")
			return used, s.ready("APIMapping", "live", inShop+"domainName: shop.example.com, stage: live")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.example("api.yaml")
			used, user := build(s)
			s.Delete(used)
			s.Run(15 * time.Minute)
			s.WaitNotReady(used, "DeletionBlocked", "waiting for what uses it to go")
			want(s, "whether it is stalled", used.Condition(suite.Terminal).Status == "True", false)
			s.Delete(user)
			s.WaitGone(user, used)
		})
	}
}
