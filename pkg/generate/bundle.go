package generate

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/olm"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

// BundleOptions says what to make an OLM bundle of.
type BundleOptions struct {
	// Service is an SDK package or a service id.
	Service string
	// From is the generated controller's folder. It defaults as Options.Output does.
	From string
	// Output defaults to dist/olm/<service>.
	Output string
	// Image is the controller's repository, with no tag. It defaults to the chart's.
	Image string
	// Channel defaults to candidate.
	Channel string
}

// Bundle writes an OperatorHub bundle from a controller's chart, and needs helm on PATH. If it
// fails, the output folder is as it was.
func Bundle(ctx context.Context, options BundleOptions) (Result, error) {
	service := model.PackageName(options.Service)
	if options.From == "" {
		host, err := hostOf(".")
		if err != nil {
			return Result{}, err
		}
		if options.From = "."; host != "" {
			options.From = (&workspace{root: host}).home(service)
		}
	}
	files, err := olm.Bundle(ctx, olm.Input{
		Service: service, Folder: options.From, Image: options.Image, Channel: cmp.Or(options.Channel, "candidate"), Created: time.Now(),
	})
	if err != nil {
		return Result{}, err
	}
	folder := cmp.Or(options.Output, filepath.Join("dist", "olm", service))
	summary, err := output.Write(folder, files, olm.Folders)
	if err != nil {
		return Result{}, err
	}
	return newResult(folder, summary), nil
}
