// Package templates holds the Go and Helm templates that ack-generate fills in.
package templates

import "embed"

// FS holds go/ and helm/. The files in helm/ use [[ ]] for the generator, leaving {{ }} to Helm.
//
//go:embed all:go all:helm
var FS embed.FS
