package parts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
)

// OwnerTag is the tag that names the cluster, namespace and object that own a resource.
const OwnerTag = "services.k8s.aws:owner"

// ErrNotFound is what a read returns when AWS answered and the thing is not there.
var ErrNotFound = errors.New("not found")

// InvalidError is a fault that only a person can mend. It makes the object terminal.
type InvalidError struct{ Message string }

func (e *InvalidError) Error() string { return e.Message }

// Invalidf returns an InvalidError.
func Invalidf(format string, args ...any) error {
	return &InvalidError{Message: fmt.Sprintf(format, args...)}
}

// HasCode reports whether AWS answered with one of the error codes.
func HasCode(err error, codes ...string) bool { return awserr.Has(err, codes...) }

// HasMessage reports whether AWS answered with an error code, and a message that contains one of the texts.
func HasMessage(err error, code string, texts ...string) bool {
	// The refusal itself has AWS's words with nothing hidden.
	refusal, answered := errors.AsType[smithy.APIError](err)
	return answered && HasCode(err, code) &&
		slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(refusal.Error(), text) })
}

// FromAWS reports whether an error is AWS's own answer. Only then does its HTTP status mean anything.
func FromAWS(err error) bool { return awserr.Answered(err) }

// WaitError says that a hook sent nothing, because AWS lacks something that no reference stands for.
// The object is polled, and has no fault.
type WaitError struct{ Message string }

func (e *WaitError) Error() string { return e.Message }

// Waitf returns a WaitError.
func Waitf(format string, args ...any) error {
	return &WaitError{Message: fmt.Sprintf(format, args...)}
}

// AwaitedError is a refusal that should pass by itself. It counts as a WaitError until it has lasted too long.
type AwaitedError struct {
	what    string
	refusal error
}

func (e *AwaitedError) Error() string { return fmt.Sprintf("waiting for %s: %v", e.what, e.refusal) }

func (e *AwaitedError) Unwrap() []error { return []error{Waitf("waiting for %s", e.what), e.refusal} }

// Awaiting returns the AwaitedError for a refusal which means that something is not there yet.
func Awaiting(what string, refusal error) error { return &AwaitedError{what, refusal} }

// Full marks a refusal to add items as one for a quota, where its code does not tell.
func Full(refusal error) error { return awserr.AsFull(refusal) }

// ErrTagsRefused is what a create returns when AWS would take it without its tags. The runtime notes that, and sends
// it again with none.
var ErrTagsRefused = errors.New("AWS refused the tags of the create")

// Request is what an operation is told besides spec and status.
type Request struct {
	Account, Region, Partition string
	// Owner is this object's value of OwnerTag. In a Find, its cluster id may be AnyCluster.
	Owner string
	// Token is the idempotency token of a create.
	Token string
	// Tags holds the tags to create with or to add; TagKeys the keys to remove.
	Tags    map[string]string
	TagKeys []string
	// Changed lists the paths in spec that a step's or a collection's write is for. The rest is only sent along.
	Changed []Path
	// ForceDelete is set when the user asked for the resource to be emptied before deletion.
	ForceDelete bool
	// Annotations holds the valid values of the kind's own annotations, by their names without the prefix.
	Annotations map[string]string
}

// Reply is what operations have learned besides spec and status.
type Reply struct {
	ARN          string
	ObservedTags map[string]string
	// UsedBy names what the read of a Use found.
	UsedBy []string
	// Busy, when a read sets it, says why the resource can take no write yet.
	Busy string
	// Resend lists the top-level fields of steps that a read found in need of a write, though no comparison would.
	Resend []Path
	// TagsMayBeCopied, when a read sets it, is Tagging.Copied for this one resource.
	TagsMayBeCopied bool
	// Early lists the top-level fields of status that substitutions may take before the resource is ready.
	Early []Path
	// Export, when a read sets it, asks for a Secret to be kept up to date. Its Fetch fills in Exported.
	Export   *Export
	Exported map[string]string
	// SecretDetails holds, by key, credentials that a read has shown. They go only to the Secret of spec.connection.
	SecretDetails map[string]string
}

// Call is the input and output of one operation, for SDK client C, spec S and status T.
type Call[C, S, T any] struct {
	Request
	Reply
	Client *C
	// Config is what Client was made from, for a hook that must ask another service.
	Config aws.Config
	// Batch is what a Batched read needs.
	Batch Batch
	// Spec holds the identity and what this call should send.
	Spec *S
	// Desired is the whole spec, with references resolved. During deletion, references may be
	// unresolved and any field missing.
	Desired *S
	// Observed is what AWS has, in the shape of spec. Reads add to it and to Status.
	Observed *S
	Status   *T
}

// Op is one operation. Generated code and hooks that replace it have this form.
type Op[C, S, T any] = func(context.Context, *Call[C, S, T]) error

// Wrap puts a hook around an operation. The hook decides whether and when to call next.
func Wrap[C, S, T any](next Op[C, S, T], hook func(context.Context, *Call[C, S, T], Op[C, S, T]) error) Op[C, S, T] {
	return func(ctx context.Context, call *Call[C, S, T]) error { return hook(ctx, call, next) }
}

// Only returns the one match of a read. None is ErrNotFound; several are never guessed between.
func Only[T any](matches []T) (*T, error) {
	switch len(matches) {
	case 0:
		return nil, ErrNotFound
	case 1:
		return &matches[0], nil
	}
	return nil, Invalidf("%d resources match this object; delete or untag all but one", len(matches))
}

// ErrEmptyReply is what a read returns when AWS reported success and sent no resource.
// That is no proof of absence.
var ErrEmptyReply = errors.New("the reply describes no resource")
