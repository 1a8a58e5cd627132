package render

import (
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/usage"
)

// TrailFile completes the files of Controller. It comes apart, since the hooks' calls are found by reading those.
const TrailFile = "pkg/resource/zz_generated.trail.go"

// Trail returns TrailFile, which says what CloudTrail's events are about. calls holds each kind's operations.
func Trail(service *bind.Service, calls map[*bind.Kind][]string) ([]byte, error) {
	return execute("trail.go.tmpl", struct {
		Sources []string
		Kinds   []usage.Changes
	}{usage.EventSources(service.Model), usage.ChangesOf(service, calls)})
}
