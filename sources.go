// Package ackord holds the part of its own source that ack-generate needs away from a checkout.
// Controllers import pkg/runtime, and never this package.
package ackord

import "embed"

// Sources holds the module's requirements and the runtime. Its layout serves ack-generate alone, and may change in
// any release.
//
//go:embed go.mod go.sum LICENSE NOTICE internal pkg/apis pkg/names pkg/runtime
var Sources embed.FS
