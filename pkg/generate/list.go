package generate

import (
	"io/fs"

	"github.com/ackord/ackord"
	"github.com/ackord/ackord/pkg/generate/internal/source"
)

// KnownService is a service that has a default model.
type KnownService struct {
	// Name is that of its SDK package, and Folder that of its model. Either names the service.
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Title  string `json:"title"`
	// Shipped is set when Ackord has a config and tests for it.
	Shipped bool `json:"shipped"`
}

// KnownServices lists the services that need no model of the caller's, by name. It downloads nothing.
func KnownServices() []KnownService {
	var services []KnownService
	for _, known := range source.Index() {
		_, err := fs.Stat(ackord.Sources, "services/"+known.Package+"/"+configName)
		services = append(services, KnownService{Name: known.Package, Folder: known.Folder, Title: known.Title, Shipped: err == nil})
	}
	return services
}
