package model

import (
	"go/parser"
	"go/token"
	"path/filepath"
)

// isGlobal looks past globalEndpoint, which some regional services have too.
func isGlobal(api *apiModel, sdkDir string) (bool, error) {
	if api.Metadata.GlobalEndpoint == "" {
		return false, nil
	}
	if sdkDir != "" {
		return globalInSDK(sdkDir)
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

// globalInEndpointsFile reads models/endpoints, if the model is in models/apis/<service>/<date>.
func globalInEndpointsFile(api *apiModel) (bool, error) {
	var file struct {
		Partitions []struct {
			Services map[string]struct {
				IsRegionalized *bool `json:"isRegionalized"`
			} `json:"services"`
		} `json:"partitions"`
	}
	if err := readOptionalJSON(api.sibling("../../../endpoints/endpoints.json"), &file); err != nil {
		return false, err
	}
	for _, partition := range file.Partitions {
		if service, ok := partition.Services[api.Metadata.EndpointPrefix]; ok {
			return service.IsRegionalized != nil && !*service.IsRegionalized, nil
		}
	}
	return true, nil
}
