package model

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
)

// SDKModulePrefix starts the path of every service module of the SDK.
const SDKModulePrefix = "github.com/aws/aws-sdk-go-v2/service/"

// Sources says where a service's API is described.
type Sources struct {
	// ModelFile is an api-2.json. Paginators, waiters and docs are read from beside it.
	ModelFile string
	// SDKDir is the root of the SDK's service module. Without it, Go types
	// are derived from the model by the SDK's usual rules.
	SDKDir string
	// Package is the SDK package's name. It defaults to the one that the model's serviceId gives.
	Package string
}

// Load reads a service's API. An error in a file names the file, line and cause.
func Load(src Sources) (*Service, error) {
	api, err := readAPI(src.ModelFile)
	if err != nil {
		return nil, err
	}
	meta := api.Metadata
	pkg := cmp.Or(src.Package, PackageName(meta.ServiceID))
	if !token.IsIdentifier(pkg) {
		return nil, api.file.errorAt([]string{"metadata", "serviceId"}, "the service's package name %q is not a Go identifier", pkg)
	}
	svc := &Service{
		Package:      pkg,
		ID:           meta.ServiceID,
		Title:        cmp.Or(meta.ServiceFullName, meta.ServiceID),
		ImportPath:   SDKModulePrefix + pkg,
		ARNNamespace: cmp.Or(meta.SigningName, meta.EndpointPrefix),
		Operations:   map[string]*Operation{},
		Shapes:       map[string]*Shape{},
	}
	if src.SDKDir == "" {
		err = derive(svc, api)
	} else {
		err = readSDK(svc, api, src.SDKDir)
	}
	if err != nil {
		return nil, err
	}
	if svc.Waiters, err = readWaiters(api.sibling("waiters-2.json"), svc); err != nil {
		return nil, err
	}
	if svc.Global, err = isGlobal(api, src.SDKDir); err != nil {
		return nil, fmt.Errorf("reading the endpoints of %s: %w", pkg, err)
	}
	return svc, nil
}

func (a *apiModel) sibling(name string) string {
	return filepath.Join(filepath.Dir(a.file.path), name)
}
