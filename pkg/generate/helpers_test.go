package generate_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const toysFolder = "services/toys"

func allOfToys() generate.Options {
	return generate.Options{Service: "toys", Model: toys.Path("api-2.json"), APIs: true, Controller: true, Release: true}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantSound compiles packages, and vets them too unless -short is set: from cold, vet analyses all that they import.
func wantSound(t *testing.T, packages string) {
	t.Helper()
	if testing.Short() {
		gentest.Go(t, "list", "-export", packages)
	} else {
		gentest.Go(t, "vet", packages)
	}
}
