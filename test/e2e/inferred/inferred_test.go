// Package inferred_test generates services with no config, as a user outside a checkout does, and
// takes some of their kinds through the shared suite with the generated code unedited.
package inferred_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/sfn"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

var (
	all  = flag.Bool("all", false, "test all the services, and not only the first two; some SDK modules are downloaded")
	keep = flag.String("keep", "", "generate into this folder, outside the checkout, and keep it")
)

func TestMain(m *testing.M) {
	suite.Main(m,
		fake.Define(fake.API{Name: "sfn", SigningNames: []string{"states"}, Model: "states/2016-11-23"}, sfn.NewFromConfig, onMoto),
		fake.Define(fake.API{Name: "eventbridge", SigningNames: []string{"events"}, Model: "eventbridge/2015-10-07"},
			eventbridge.NewFromConfig, onMoto))
}

// onMoto is a fake with no operations, so requests are only checked against the API model.
func onMoto(fake.Env) *struct{} { return nil }

func TestInferredServices(t *testing.T) {
	for _, service := range []struct {
		name   string
		always bool
		probes suite.Probes
	}{
		{"sfn", true, sfnProbes()},
		{"eventbridge", true, eventBridgeProbes()},
		{"ecs", false, ecsProbes()},
		{"glue", false, glueProbes()},
		{"sagemaker", false, sageMakerProbes()},
		{"wafv2", false, wafProbes()},
		{"route53", false, route53Probes()},
		{"cloudfront", false, cloudFrontProbes()},
	} {
		if !service.always && !*all || testing.Short() && service.name != "sfn" {
			continue
		}
		t.Run(service.name, func(t *testing.T) {
			t.Parallel()
			process.SetServiceDir(service.name, generateModule(t, service.name))
			if _, err := world.Build(t.Context(), service.name); err != nil {
				t.Fatal(err)
			}
			suite.RunFolder(t, service.name, filepath.Join("testdata", service.name), service.probes)
		})
	}
}

func generateModule(t *testing.T, service string) string {
	t.Helper()
	dir := newModule(t, service+"-controller")
	result, err := generate.Run(t.Context(), generate.Options{
		Service: service, Output: dir, Config: os.DevNull, Shipped: iamFacts(t, service),
		APIs: true, Controller: true, Release: true,
	})
	must(t, err)
	t.Logf("%d kinds, and %d left out", len(result.Kinds), len(result.Skipped))
	return dir
}

// iamFacts returns all that ack-generate would take from the shipped files, for services with an empty config.
// The rest would have the test run again after any service's change.
func iamFacts(t *testing.T, services ...string) fs.FS {
	t.Helper()
	facts := fstest.MapFS{}
	for _, service := range services {
		text, err := os.ReadFile(filepath.Join("../../../services", service, "iam.yaml"))
		if !errors.Is(err, fs.ErrNotExist) {
			must(t, err)
			facts[service+"/iam.yaml"] = &fstest.MapFile{Data: text}
		}
	}
	return facts
}

// newModule returns the folder of an empty module.
func newModule(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	if *keep != "" {
		dir = filepath.Join(*keep, name)
		must(t, os.MkdirAll(dir, 0o755))
	}
	root, err := process.RepoRoot()
	must(t, err)
	// The checkout's runtime is in the build cache already, which a copy of it would not be.
	goMod := fmt.Appendf(nil, "module %s\n\nreplace github.com/ackord/ackord => %q\n", name, root)
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), goMod, 0o644))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
