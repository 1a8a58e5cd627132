// Package services holds the files that ack-generate needs of the shipped services, away from a checkout.
// A test that imports it runs again when any of them changes, so the generator is handed them instead.
package services

import "embed"

// Files has a folder for each service, with its hand-written files. Its layout may change in any release.
//
// The patterns for pkg/resource leave out each kind's sdk.go and sdk_test.go, which are generated and large.
//
//go:embed */internal */generator.yaml */iam.yaml */examples */testdata
//go:embed */pkg/resource/*/[^s]*.go */pkg/resource/*/s[^d]*.go
//go:embed */pkg/inventory/hooks.go */apis/*/hooks.go
var Files embed.FS
