package generate_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const onlyDeployment = "kinds:\n  Deployment:\n    immutable: [spec.description]\n"

func TestRegeneration(t *testing.T) {
	t.Chdir(toys.Module(t))
	gentest.Write(t, toysFolder+"/helm/templates/own.yaml", "# Written by hand.\n")
	handWritten := gentest.Snapshot(t, toysFolder)
	gentest.Run(t, allOfToys())
	generated := gentest.Snapshot(t, toysFolder)
	gentest.Write(t, "fewer.yaml", onlyDeployment)
	gentest.Write(t, "bad.yaml", onlyDeployment+"    omit: [Nothing]\n")
	fewer := allOfToys()
	fewer.Config = "fewer.yaml"

	fails := func(ctx context.Context, t *testing.T, options generate.Options, want string) {
		t.Helper()
		before := gentest.Snapshot(t, toysFolder)
		if _, err := generate.Run(ctx, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if diff := cmp.Diff(before, gentest.Snapshot(t, toysFolder)); diff != "" {
			t.Errorf("the failed run changed the folder:\n%s", diff)
		}
	}
	for want, change := range map[string]func(*generate.Options){
		"bad.yaml:4: omit":                           func(o *generate.Options) { o.Config = "bad.yaml" },
		"reading the config: open nowhere.yaml":      func(o *generate.Options) { o.Config = "nowhere.yaml" },
		"read services: is a directory":              func(o *generate.Options) { o.Config = "services" },
		"fewer.yaml:1: invalid JSON":                 func(o *generate.Options) { o.Model = "fewer.yaml" },
		`unknown service "sqz"; did you mean "sqs"?`: func(o *generate.Options) { o.Service, o.Model = "sqz", "" },
		"holds the controller of toys":               func(o *generate.Options) { o.Service, o.Model, o.Output = "sqs", "", toysFolder },
		`"../sqs" is not a service name`:             func(o *generate.Options) { o.Service = "../sqs" },
	} {
		t.Run(want, func(t *testing.T) {
			options := fewer
			change(&options)
			fails(t.Context(), t, options, want)
		})
	}
	t.Run("interrupted", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		fails(ctx, t, fewer, context.Canceled.Error())
	})
	t.Run("a hand-written file in the way", func(t *testing.T) {
		const name = "pkg/resource/service.go"
		gentest.Write(t, toysFolder+"/"+name, "package resource\n")
		fails(t.Context(), t, fewer, name)
		gentest.Write(t, toysFolder+"/"+name, generated[name])
	})
	t.Run("stale files go and hand-written ones stay", func(t *testing.T) {
		result := gentest.Run(t, fewer)
		if !slices.Equal(result.Kinds, []string{"Deployment"}) || result.Removed == 0 {
			t.Errorf("got %+v", result)
		}
		fresh := fewer
		fresh.Output = "fresh"
		gentest.Run(t, fresh)
		now, want := gentest.Snapshot(t, toysFolder), gentest.Snapshot(t, fresh.Output)
		for name, text := range handWritten {
			if got, ok := now[name]; !ok || got != text {
				t.Errorf("%s was changed or removed", name)
			}
			want[name] = text
		}
		for name := range generated {
			_, isThere := now[name]
			if _, isWanted := want[name]; isThere != isWanted {
				t.Errorf("%s: there is %t, wanted is %t", name, isThere, isWanted)
			}
		}
	})
}

func TestWhichConfigApplies(t *testing.T) {
	t.Chdir(toys.Module(t))
	options := allOfToys()
	options.APIs, options.Release, options.Output = false, false, "elsewhere"
	hasKinds := func(what string, want ...string) generate.Result {
		t.Helper()
		result := gentest.Run(t, options)
		if !slices.Equal(result.Kinds, want) {
			t.Errorf("%s: got %q, want %q", what, result.Kinds, want)
		}
		return result
	}
	hasKinds("the service's", "API", "Bin", "CacheSecurityGroup", "Deployment", "Net", "Package")

	gentest.Write(t, "elsewhere/generator.yaml", onlyDeployment)
	hasKinds("the output folder's", "Deployment")

	must(t, os.Remove("elsewhere/generator.yaml"))
	must(t, os.Remove(toysFolder+"/generator.yaml"))
	if result := hasKinds("none", "API", "Bin", "BinPolicy", "CacheSecurityGroup", "Deployment", "Net", "Package"); len(result.Skipped) == 0 {
		t.Error("no reason is given for the kinds that were left out")
	}
}
