package suite

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"
)

// Probes has a probe for each file in services/<service>/examples/, by its name, such as "queue.yaml".
type Probes map[string]Probe

// Probe is what the suite must know about an example's subject, which is its last document. The
// functions reach AWS with clients of their own, and get the object as last seen, status included.
type Probe struct {
	// Read returns one value of the resource, or ErrAbsent.
	Read func(ctx context.Context, cfg aws.Config, o Object) (string, error)
	// Created is Read's result once the example is Ready.
	Created string

	// Edit is a merge patch in YAML or JSON, and Edited is Read's result once it is applied.
	Edit, Edited string
	// Drift changes that value to something other than Edited.
	Drift func(ctx context.Context, cfg aws.Config, o Object) error
	// NothingUpdatable says why a kind has no Edit, Edited or Drift.
	NothingUpdatable string

	// CaughtUp, if set, reports whether the status of an earlier object shows what the subject did to it.
	CaughtUp func(objects []Object) bool

	// Delete deletes the resource behind the controller's back.
	Delete func(ctx context.Context, cfg aws.Config, o Object) error
}

// ErrAbsent says that AWS has no such resource.
var ErrAbsent = errors.New("the resource is absent from AWS")

// AbsentIf returns ErrAbsent for an AWS error with the code, and any other error as it is.
func AbsentIf(err error, code string) error {
	if apiErr, ok := errors.AsType[smithy.APIError](err); ok && apiErr.ErrorCode() == code {
		return ErrAbsent
	}
	return err
}

func (p Probe) validate() error {
	switch {
	case p.Read == nil || p.Delete == nil:
		return errors.New("a probe needs Read and Delete")
	case p.NothingUpdatable != "":
		if p.Edit != "" || p.Drift != nil {
			return errors.New("a probe with NothingUpdatable has no Edit or Drift")
		}
	case p.Edit == "" || p.Drift == nil:
		return errors.New("a probe needs Edit and Drift, or NothingUpdatable")
	case p.Edited == p.Created:
		return errors.New("a probe's Edited must differ from its Created")
	}
	return nil
}
