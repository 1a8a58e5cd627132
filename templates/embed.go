// Package templates holds the Go and Helm templates that ack-generate fills in.
package templates

import "embed"

// FS holds go/, helm/ and module/. The files in helm/ use [[ ]] for the generator, leaving {{ }} to Helm.
//
//go:embed all:go all:helm all:module
var FS embed.FS
