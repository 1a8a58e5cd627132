// Package source finds a service's API model and SDK source among the
// dependencies of a Go module.
package source

import (
	"context"
	"fmt"
	"go/token"
	"regexp"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var serviceName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9 ._-]*$`)

// Locate finds the sources of a service at the versions that the module around
// moduleDir pins. The service is named by SDK package, model folder or service
// id, in any case. modelPath, if set, is an api-2.json or a folder holding one,
// and replaces the default model.
func Locate(ctx context.Context, moduleDir, service, modelPath string) (model.Sources, error) {
	if !serviceName.MatchString(service) {
		return model.Sources{}, fmt.Errorf("%q is not a service name: expected a letter, then letters, digits, spaces, '.', '_' or '-'", service)
	}
	mod, err := enclosingModule(moduleDir)
	if err != nil {
		return model.Sources{}, err
	}
	var defaults catalog
	if modelPath == "" || mod.pins(modelsModule) {
		if defaults, err = readCatalog(ctx, mod); err != nil {
			return model.Sources{}, err
		}
	}
	found, known := defaults.find(service)
	src := model.Sources{ModelFile: found.file, Package: found.pkg}
	if !known {
		if modelPath == "" {
			return model.Sources{}, fmt.Errorf("unknown service %q%s", service, suggest.Hint(service, defaults.names()))
		}
		if src.Package = model.PackageName(service); token.IsKeyword(src.Package) {
			return model.Sources{}, fmt.Errorf("%q is not a service name: it is a Go keyword", service)
		}
	}
	if modelPath != "" {
		if src.ModelFile, err = modelIn(modelPath); err != nil {
			return model.Sources{}, err
		}
	}
	// A service newer than the default models may still have its SDK pinned.
	if sdk := model.SDKModulePrefix + src.Package; known || mod.pins(sdk) {
		if src.SDKDir, err = mod.dependencyDir(ctx, sdk); err != nil {
			return model.Sources{}, err
		}
	}
	return src, nil
}
