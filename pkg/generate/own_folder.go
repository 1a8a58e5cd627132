package generate

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/crddiff"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/render"
)

var sdkImport = regexp.MustCompile(`sdk "` + regexp.QuoteMeta(model.SDKModulePrefix) + `(\w+)"`)

// checkOwnFolder refuses another service's folder, whose generated files would be removed as stale. It also refuses to
// move a controller to another group, and away from its objects, unless the config says so.
func checkOwnFolder(folder string, service *model.Service, cfg *config.Config) error {
	// A new folder has no such file, nor has one with only the API types.
	text, _ := os.ReadFile(filepath.Join(folder, "pkg", "resource", "service.go"))
	calls := sdkImport.FindSubmatch(text)
	taken := func(other string) error {
		return fmt.Errorf("%s holds the controller of %s; choose another folder for %s", folder, other, service.Name())
	}
	if calls != nil && string(calls[1]) != service.Package {
		return taken(string(calls[1]))
	}
	crds, _ := fs.Glob(os.DirFS(folder), "helm/crds/*"+render.Group("")+"_*.yaml") // The pattern is well formed.
	for _, crd := range crds {
		switch other, _, _ := strings.Cut(path.Base(crd), "."); {
		case other == service.Name():
		case calls == nil:
			return taken(other)
		case cfg.Group == "":
			return fmt.Errorf("the controller in %s has the group %s; set group in %s, "+
				"to %s to keep it or to %s to move it",
				folder, render.Group(other), configName, other, service.Name())
		}
	}
	return nil
}

// previousFields returns, by kind, the first two levels of spec in the folder's CRDs. Inference keeps their names,
// so that the objects which users have stored still fit.
func previousFields(crds crddiff.CRDs) map[string][]string {
	fields := map[string][]string{}
	for _, crd := range crds {
		kind := crd.Spec.Names.Kind
		for _, version := range crd.Spec.Versions {
			root := deref.OrZero(deref.OrZero(version.Schema).OpenAPIV3Schema)
			for name, property := range root.Properties["spec"].Properties {
				fields[kind] = append(fields[kind], "spec."+name)
				for inner := range property.Properties {
					fields[kind] = append(fields[kind], "spec."+name+"."+inner)
				}
			}
		}
	}
	return fields
}

// keepPlurals gives each kind the plural that the folder's CRD has. Under another, its stored objects would be left behind.
func keepPlurals(crds crddiff.CRDs, kinds []*bind.Kind) {
	for _, crd := range crds {
		for _, kind := range kinds {
			if kind.Name == crd.Spec.Names.Kind {
				kind.Plural = crd.Spec.Names.Plural
			}
		}
	}
}
