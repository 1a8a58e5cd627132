package apigatewayv2_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigatewayv2"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func apiIDs(ctx context.Context, cfg aws.Config) ([]*string, error) {
	apis, err := sdk.NewFromConfig(cfg).GetApis(ctx, nil)
	if err != nil {
		return nil, err
	}
	var ids []*string
	for _, api := range apis.Items {
		ids = append(ids, api.ApiId)
	}
	return ids, nil
}

// inOnlyAPI runs list in the one API that an example makes.
func inOnlyAPI(list func(context.Context, *sdk.Client, *string) (int, error)) func(context.Context, aws.Config) (int, error) {
	return func(ctx context.Context, cfg aws.Config) (int, error) {
		ids, err := apiIDs(ctx, cfg)
		if err != nil {
			return 0, err
		}
		return list(ctx, sdk.NewFromConfig(cfg), ids[0])
	}
}

func countRoutes(ctx context.Context, client *sdk.Client, api *string) (int, error) {
	routes, err := client.GetRoutes(ctx, &sdk.GetRoutesInput{ApiId: api})
	if err != nil {
		return 0, err
	}
	return len(routes.Items), nil
}

// integrations counts an API's integrations, and deletes them if told to.
func integrations(sweep bool) func(context.Context, aws.Config) (int, error) {
	return inOnlyAPI(func(ctx context.Context, client *sdk.Client, api *string) (int, error) {
		list, err := client.GetIntegrations(ctx, &sdk.GetIntegrationsInput{ApiId: api})
		if err != nil {
			return 0, err
		}
		for _, item := range list.Items {
			if sweep {
				_, failure := client.DeleteIntegration(ctx, &sdk.DeleteIntegrationInput{ApiId: api, IntegrationId: item.IntegrationId})
				err = errors.Join(err, failure)
			}
		}
		return len(list.Items), err
	})
}

// One kind each is found by its tag, by its name, and not at all.
func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for _, creation := range []suite.Creation{
		{Example: "api-from-openapi.yaml", Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			ids, err := apiIDs(ctx, cfg)
			return len(ids), err
		}},
		{Example: "route.yaml", Count: inOnlyAPI(countRoutes)},
		{Example: "integration.yaml", Count: integrations(false), Sweep: func(ctx context.Context, cfg aws.Config) error {
			_, err := integrations(true)(ctx, cfg)
			return err
		}},
	} {
		t.Run(creation.Example, func(t *testing.T) {
			t.Parallel()
			creation.NotFound = awsproxy.Error{Status: http.StatusNotFound, Code: "NotFoundException"}
			suite.CrashSafety(t, service, creation)
		})
	}
}

func (s scene) apiWithForeignRoute() suite.Object {
	api := s.example("api.yaml")
	_, err := s.client.CreateRoute(s.T.Context(), &sdk.CreateRouteInput{ApiId: id(api, "apiID"), RouteKey: new("GET /theirs")})
	s.Must(err)
	return api
}

func TestAnothersRouteIsLeftAlone(t *testing.T) {
	s := newScene(t)
	api := s.apiWithForeignRoute()
	route := s.apply("Route", "rival", "apiRef: {from: {name: shop}}, routeKey: GET /theirs")
	s.WaitTerminal(route, "NotOwned")
	s.Delete(route)
	s.WaitGone(route)
	want(s, "the routes", s.routeKeys(api), []string{"GET /theirs"})
}

func TestKeyEditedWhileACreateIsUnconfirmed(t *testing.T) {
	s := newScene(t)
	api := s.apiWithForeignRoute()
	interrupted := func(name string) suite.Object {
		s.AWS.Add(awsproxy.Rule{
			Match: awsproxy.Match{Writes: true, Contains: name}, Times: 1, Effect: awsproxy.After(s.Kill),
		})
		route := s.apply("Route", name, "apiRef: {from: {name: shop}}, routeKey: GET /"+name)
		s.WaitKilled()
		return route
	}

	undone := interrupted("undone")
	s.Patch(undone, "spec: {routeKey: GET /other}")
	s.WaitTerminal(undone, "CreateUnconfirmed", "spec.routeKey", "Undo that edit")
	s.edit(undone, "routeKey: GET /undone")
	want(s, "the routes", s.routeKeys(api), []string{"GET /theirs", "GET /undone"})

	rival := interrupted("rival")
	s.Patch(rival, "spec: {routeKey: GET /theirs}")
	s.WaitTerminal(rival, "CreateUnconfirmed", "spec.routeKey")
	advice := regexp.MustCompile(`(\S+/retry-create)=(\S+)`).FindStringSubmatch(rival.Condition(suite.Ready).Message)
	s.Annotate(rival, advice[1], advice[2])
	s.WaitTerminal(rival, "NotOwned")
}

func TestMappingsOfOneStageAreToldApartByKey(t *testing.T) {
	s := newScene(t)
	first := s.example("api-mapping.yaml")
	const spec = "domainName: api.example.com, apiRef: {from: {name: shop}}, stage: live"
	root := s.apply("APIMapping", "root", spec)
	s.WaitReady(root)
	if *id(root, "apiMappingID") == *id(first, "apiMappingID") {
		t.Error("two objects share a mapping")
	}
	s.WaitTerminal(s.apply("APIMapping", "rival", spec), "NotOwned")
}

func TestWhatWasInAnAPIFollowsItsReplacement(t *testing.T) {
	s := newScene(t)
	text, err := os.ReadFile("../examples/route.yaml")
	s.Must(err)
	objects := append(s.ApplyAll(string(text)), s.apply("Stage", "live", inShop+"stageName: live, autoDeploy: true"))
	s.WaitReady(objects...)
	api := objects[0]
	old := id(api, "apiID")
	_, err = s.client.DeleteApi(t.Context(), &sdk.DeleteApiInput{ApiId: old})
	s.Must(err)

	s.Run(15 * time.Minute)
	s.WaitReady(objects...)
	want(s, "whether the API is the old one", *id(api, "apiID") == *old, false)
	want(s, "the routes", s.routeKeys(api), []string{"GET /orders"})
	integrations, err := s.client.GetIntegrations(t.Context(), &sdk.GetIntegrationsInput{ApiId: id(api, "apiID")})
	s.Must(err)
	want(s, "the number of integrations", len(integrations.Items), 1)
	s.WantIdle()
}
