// Package templates holds the Go and Helm templates that ack-generate fills in.
package templates

import "embed"

// FS holds go/, helm/, combined/ and module/. The files in helm/ and combined/ use [[ ]] for the generator, leaving {{ }} to Helm.
//
//go:embed all:combined all:go all:helm all:module
var FS embed.FS
