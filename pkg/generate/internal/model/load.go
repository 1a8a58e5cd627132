package model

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
