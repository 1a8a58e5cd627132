package source

import "context"

// Default is one of the default models.
type Default struct {
	// Package is the name of the service's SDK package.
	Package, Folder, File string
}

// Defaults lists the default models that the module around moduleDir pins, in order of folder.
func Defaults(ctx context.Context, moduleDir string) ([]Default, error) {
	mod, err := enclosingModule(moduleDir)
	if err != nil {
		return nil, err
	}
	entries, err := readCatalog(ctx, mod)
	var defaults []Default
	for _, e := range entries {
		defaults = append(defaults, Default{Package: e.pkg, Folder: e.folder, File: e.file})
	}
	return defaults, err
}
