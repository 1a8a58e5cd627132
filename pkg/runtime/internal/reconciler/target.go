package reconciler

import (
	"context"
	"errors"
	"fmt"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/crds"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
)

// destination is an account and region, and the role by which the pass gets there.
type destination struct {
	*account.Account
	place account.Place
	role  placement.Choice
}

// locate finds the destination once for each pass, so that $(aws.account) is the account that is written to.
func (v *visit) locate(ctx context.Context) (*destination, error) {
	if v.destination != nil {
		return v.destination, nil
	}
	place, role, err := v.ChoosePlace(ctx, v.roles)
	v.Place(remote.Target{}, role)
	if _, unfit := errors.AsType[*crds.UnfitError](err); unfit {
		return nil, outcome.Stop(outcome.Terminal, outcome.ReasonWrongCRD, "%v", err)
	} else if _, lasting := errors.AsType[*placement.Error](err); lasting {
		return nil, v.unresolved(err)
	} else if err != nil {
		return nil, outcome.KubernetesError("finding the object's account", err)
	}
	where, err := v.Accounts.In(ctx, place)
	if _, lasting := errors.AsType[*account.PlaceError](err); lasting {
		return nil, v.unresolved(err)
	} else if err != nil {
		return nil, outcome.StopFor(err)
	}
	v.destination = &destination{where, place, role}
	return v.destination, nil
}

// Target implements engine.Cluster. It opens the pass's session.
func (v *visit) Target(ctx context.Context) (remote.Target, error) {
	found, err := v.locate(ctx)
	if err != nil {
		return remote.Target{}, err
	}
	where, place, role := found.Account, found.place, found.role
	switch rec, hasRole := v.Record, place.Role.ARN != ""; {
	case rec.MayExist() && where.ID != rec.Location.OwnerAccountID:
		// The engine refuses another account, so this choice is never used.
	case hasRole || !rec.MayExist():
		rec.AssumedRole = hasRole
	case rec.AssumedRole:
		return remote.Target{}, v.unresolved(errors.New(
			"the resource was managed with an assumed role, and now no selector or map names one; name a role again"))
	}
	v.beginReading(ctx)
	v.session = v.sessions.Open(where, place.Role, v.kind.Name, v.routine)
	if v.routine {
		if v.memory.recheck.Store(v.session); v.memory.stirred.Load() {
			v.session.Promote()
		}
	}
	target := remote.Target{
		Account: where.ID, Region: where.Region, Partition: where.Partition, Boundary: role.Boundary, Session: v.session,
	}
	v.Place(target, role)
	return target, nil
}

func (v *visit) closeSession() {
	if v.session != nil {
		v.memory.recheck.Store(nil)
		v.session.Close()
	}
}

func (v *visit) unresolved(err error) error {
	if object := v.Latest(); object.GetDeletionTimestamp() != nil {
		err = fmt.Errorf("%w.%s", err, v.Commands(object).Retain())
	}
	return outcome.Stop(outcome.Terminal, outcome.ReasonTargetUnresolved, "%v", err)
}
