package generate

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/source"
)

// KnownService is a service that needs no model of the caller's.
type KnownService struct {
	// Name is that of its SDK package or ACK's, and Folder that of its model. Either names the service.
	// A service that is newer than the default models has no folder and no title.
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Title  string `json:"title"`
	// Package is that of the SDK, if Name is not.
	Package string `json:"package,omitempty"`
	// Shipped is set when Ackord has a config and tests for it.
	Shipped bool `json:"shipped"`
}

// KnownServices lists the services by name, and twice those that ACK calls otherwise. It downloads nothing.
// shipped is services.Files.
func KnownServices(shipped fs.FS) []KnownService {
	var services []KnownService
	for _, known := range source.Index() {
		service := KnownService{Name: known.Package, Folder: known.Folder, Title: known.Title}
		services = append(services, service)
		if service.Name = source.ACKName(known.Package); service.Name != known.Package {
			service.Package = known.Package
			services = append(services, service)
		}
	}
	for i, service := range services {
		_, err := fs.Stat(shipped, service.Name+"/"+configName)
		services[i].Shipped = err == nil
	}
	slices.SortFunc(services, func(a, b KnownService) int { return strings.Compare(a.Name, b.Name) })
	return services
}
