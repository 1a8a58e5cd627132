package model

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
)

// isGlobal asks the SDK, since a model is a poor guide: some regional services have a
// globalEndpoint, some global ones have none, and Smithy has no such thing.
func isGlobal(api *apiModel, sdkDir string) (bool, error) {
	if sdkDir != "" {
		if global, err := globalInSDK(sdkDir); !errors.Is(err, fs.ErrNotExist) {
			return global, err
		}
	}
	if api.Metadata.GlobalEndpoint == "" {
		return false, nil
	}
	return globalInEndpointsFile(api)
}

// globalInSDK reads the first partition, which is the commercial one.
func globalInSDK(dir string) (bool, error) {
	path := filepath.Join(dir, "internal", "endpoints", "endpoints.go")
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return false, err
	}
	return identName(fieldValue(file, "IsRegionalized")) == "false", nil
}

// globalInEndpointsFile looks where aws-sdk-go and botocore keep that file.
func globalInEndpointsFile(api *apiModel) (bool, error) {
	var file struct {
		Partitions []struct {
			Services map[string]struct {
				IsRegionalized *bool `json:"isRegionalized"`
			} `json:"services"`
		} `json:"partitions"`
	}
	for _, name := range []string{"../../../endpoints/endpoints.json", "../../endpoints.json"} {
		if err := readCompanion(api, name, &file); err != nil {
			return false, err
		}
	}
	for _, partition := range file.Partitions {
		if service, ok := partition.Services[api.Metadata.EndpointPrefix]; ok {
			return service.IsRegionalized != nil && !*service.IsRegionalized, nil
		}
	}
	return true, nil
}
