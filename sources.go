// Package ackord holds the part of its own source that ack-generate needs away from a checkout.
// Controllers import pkg/runtime, and never this package.
package ackord

import "embed"

// Sources holds the module's requirements, the runtime, and the hand-written files of the shipped
// services. Its layout serves ack-generate alone, and may change in any release.
//
// The last two patterns leave out each kind's sdk.go and sdk_test.go, which are generated and large.
//
//go:embed go.mod go.sum LICENSE NOTICE internal pkg/apis pkg/names pkg/runtime
//go:embed services/*/internal services/*/generator.yaml services/*/iam.yaml services/*/examples services/*/testdata
//go:embed services/*/pkg/resource/*/[^s]*.go services/*/pkg/resource/*/s[^d]*.go
//go:embed services/*/pkg/inventory/hooks.go services/*/apis/*/hooks.go
var Sources embed.FS
