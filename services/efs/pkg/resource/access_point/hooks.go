package accesspoint

import (
	"path"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/efs/apis/v1alpha1"
)

// preferID is needed because EFS takes a file system's ARN too, and reports its id.
func preferID(spec *api.AccessPointSpec) {
	spec.FileSystemID = convert.Ptr(spec.FileSystemID, path.Base)
}
