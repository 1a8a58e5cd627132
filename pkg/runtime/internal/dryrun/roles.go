package dryrun

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// readableRoles chooses as the controller does, if the user may read where roles are named. Few may,
// and a dry run harms no account.
type readableRoles struct {
	directory *placement.Directory
	note      func(string)
}

// Choose implements cluster.Roles.
func (r readableRoles) Choose(
	ctx context.Context, key refs.Key, subject placement.Subject, _ placement.Freshness,
) (placement.Choice, error) {
	choice, err := r.directory.Choose(ctx, key, subject, placement.Live)
	if apierrors.IsForbidden(err) {
		r.note("The account is taken to be that of your credentials, after " + err.Error())
		return placement.Choice{}, nil
	}
	return choice, err
}

// noRoles leaves every object in the user's own account.
type noRoles struct{}

// Choose implements cluster.Roles.
func (noRoles) Choose(context.Context, refs.Key, placement.Subject, placement.Freshness) (placement.Choice, error) {
	return placement.Choice{}, nil
}
