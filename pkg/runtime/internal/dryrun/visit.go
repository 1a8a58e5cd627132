package dryrun

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// sessionName keeps a person's reads apart from a controller's in CloudTrail.
const sessionName = "ackord"

// visit is an engine.Cluster that stores nothing, and reaches AWS as the user.
type visit struct {
	*cluster.Object
	runner  *Runner
	shared  *shared
	roles   cluster.Roles
	session *session.Session
	result  Result
}

// Target implements engine.Cluster.
func (v *visit) Target(ctx context.Context) (remote.Target, error) {
	place, role, err := v.ChoosePlace(ctx, v.roles)
	if err != nil {
		return remote.Target{}, outcome.Stop(outcome.Terminal, outcome.ReasonTargetUnresolved, "%v", err)
	}
	own, err := v.runner.accounts.Get(ctx)
	if err != nil {
		return remote.Target{}, outcome.StopFor(err)
	}
	// The user's credentials go only to the endpoints that the user named, and need no role in their own account.
	place.Endpoint, place.Role.SessionName = "", sessionName
	if role.Account == own.ID || role.Account == "" {
		place.Role = account.Role{}
	}
	where, err := v.runner.accounts.In(ctx, place)
	switch pinned := v.Record.Location.OwnerAccountID; {
	case err != nil && place.Role.ARN != "":
		return remote.Target{}, outcome.Stop(outcome.Terminal, outcome.ReasonTargetUnresolved,
			"the object belongs to account %s, and your credentials to %s; pass a --profile of that account (%v)",
			role.Account, own.ID, err)
	case err != nil:
		return remote.Target{}, outcome.StopFor(err)
	case role.Account == "" && pinned != "" && pinned != own.ID && v.Record.MayExist():
		return remote.Target{}, outcome.Stop(outcome.Terminal, outcome.ReasonTargetUnresolved,
			"the resource is in account %s, and your credentials are of %s; pass a --profile of that account", pinned, own.ID)
	}
	v.session = v.shared.sessions.Open(where, place.Role, v.Kind.Kind.Name, false)
	v.result.Target = remote.Target{
		Account: where.ID, Region: where.Region, Partition: where.Partition, Boundary: role.Boundary, Session: v.session,
	}
	v.Place(v.result.Target, role)
	return v.result.Target, nil
}

// Policy implements engine.Cluster. The controller's policy server is not the user's to call.
func (v *visit) Policy() gate.Policy {
	if v.Options.OPAURL != "" {
		v.runner.Note("The " + v.Service.Name + " controller asks Open Policy Agent, which may refuse what is shown here")
	}
	return nil
}

// Report implements engine.Cluster.
func (v *visit) Report(_ context.Context, result engine.Result) {
	v.closeSession()
	v.result.Result = result
}

func (v *visit) closeSession() {
	if v.session != nil {
		v.session.Close()
		v.session = nil
	}
}

// SaveApplied implements engine.Store. Even a preview keeps its record up to date.
func (*visit) SaveApplied(context.Context, *record.Record) error { return nil }

var errNoWrites = errors.New("a dry run stores nothing")

// SaveIntent implements engine.Store.
func (*visit) SaveIntent(context.Context, *record.Record) error { return errNoWrites }

// SaveAdoption implements engine.Store.
func (*visit) SaveAdoption(context.Context, *record.Record, map[tree.Path]tree.Value) error {
	return errNoWrites
}

type noEvents struct{}

// Eventf implements events.EventRecorder.
func (noEvents) Eventf(_, _ runtime.Object, _, _, _, _ string, _ ...any) {}
