package rdsapi

import (
	"cmp"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Global is what a new cluster must know of the global cluster that it joins.
type Global struct {
	Name          string
	EngineVersion *string
	HasPrimary    bool
}

// AwaitGlobal turns the absence of a global cluster into a wait, since its object may come later.
func AwaitGlobal(name string, err error) error {
	if parts.HasCode(err, "GlobalClusterNotFoundFault") {
		return parts.Waitf("waiting for the global cluster %s", name)
	}
	return err
}

// Join returns the exact version that a new cluster must have. The first to join is the primary, and needs a password.
func (g Global) Join(version *string, hasPassword bool) (*string, error) {
	if !g.HasPrimary && !hasPassword {
		return nil, parts.Waitf(
			"waiting for the global cluster %s to have a primary; for that, this one needs a password", g.Name)
	}
	return cmp.Or(RaisedTo(version, g.EngineVersion), g.EngineVersion), nil
}
