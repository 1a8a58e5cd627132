package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Read returns the record of an object that this controller, an earlier release or ACK has stored.
func Read(object *unstructured.Unstructured, kind *parts.Kind) (*Record, error) {
	status := tree.Of(object).Field("status")
	shared, err := tree.Decode[core.ResourceStatus](status)
	if err != nil {
		return nil, fmt.Errorf("status cannot be read: %w", err)
	}
	var backup managed
	if json.Unmarshal([]byte(object.GetAnnotations()[annotation.Managed]), &backup) != nil {
		backup = managed{} // Missing or mangled: the copy in status serves.
	}
	if backup.Version > formatVersion || shared.Ownership != nil && shared.Ownership.Version > formatVersion {
		return nil, errors.New(
			"a newer controller wrote this object's status or its " + annotation.Managed + " annotation; upgrade this one")
	}

	r := &Record{
		Adopted: annotation.Get(object, annotation.Adopted) == "true" || holds(shared, core.ConditionAdopted),
		Applied: Applied{Fields: backup.Fields, TagKeys: backup.TagKeys}, Defaulted: backup.Defaulted,
		Chosen: status.Field("observed"), Mark: backup.Mark, unstored: shared.Ownership == nil,
		Substitutions: shared.Substitutions,
	}
	for _, name := range sharedStatus {
		status = status.WithField(name, tree.Value{})
	}
	readOnly, location := annotation.IsReadOnly(object, kind), shared.ACKResourceMetadata
	// A kind whose create returns nothing may have no trace of its resource in ACK's status, but for the condition.
	foundByName := kind.Named() && holds(shared, core.ConditionResourceSynced)
	switch {
	case shared.Ownership != nil:
		if err := r.readOwnership(shared.Ownership); err != nil {
			return nil, fmt.Errorf("status cannot be read: %w", err)
		}
	case IsFinalized(object) && location != nil && (location.ARN != "" || !status.IsZero() || foundByName):
		// ACK wrote this status. Without its finalizer, it had found the resource and not taken it.
		r.Bound = true
	}
	if readOnly && len(r.Identity) == 0 {
		r.Bound = false // ACK writes the same status for a resource that it only observes.
	}
	_, annotated := object.GetAnnotations()[annotation.Managed]
	if r.Bound && shared.Ownership == nil {
		fields := secrets.FieldsIn(kind, tree.Of(object))
		r.Applied.Values = secrets.Inherit(fields, nil)
		// With our annotation, the condition is our own, and older than whatever dropped the record.
		if holds(shared, core.ConditionResourceSynced) && !annotated {
			r.Applied.SyncedByACK = object.GetGeneration()
		} else {
			r.Applied.Assumed = fields
		}
	}
	// What an object saw while it was read-only is no claim, but only it leads to a resource whose id AWS picks.
	if r.MayExist() || readOnly || !kind.Named() && shared.Ownership != nil {
		r.Status, r.Location = status, *cmp.Or(location, &core.ResourceMetadata{})
	}
	r.Restored = r.Restored || annotated && r.unstored && !r.Bound
	r.Applied = r.Applied.Sorted()
	switch {
	case backup.Filled != nil:
		r.Applied.Filled = r.Applied.Filled.With(backup.Filled.Fields, backup.Filled.TagKeys)
	case r.Adopted && (r.unstored || shared.Ownership.Filled == nil):
		// Only that policy is known to have filled nothing.
		r.Applied.Filled.All = annotation.Get(object, annotation.AdoptionPolicy) != string(annotation.AdoptOrCreate)
	}
	return r, nil
}

func holds(status *core.ResourceStatus, kind core.ConditionType) bool {
	return slices.ContainsFunc(status.Conditions, func(c core.Condition) bool {
		return c.Type == kind && c.Status == metav1.ConditionTrue
	})
}

func (r *Record) readOwnership(own *core.Ownership) error {
	r.Bound, r.Identity, r.Incarnation, r.HandedTo = own.Bound, own.Identity, own.Incarnation, own.HandedTo
	r.Intent, r.CreatedAt, r.Tasks = own.Intent, own.CreatedAt, own.Tasks
	r.AssumedRole, r.Usable, r.ImmutableDiffers = own.AssumedRole, own.Usable, own.ImmutableDiffers
	for _, field := range own.Fields {
		r.Applied.Fields = append(r.Applied.Fields, tree.Path(field))
	}
	r.Applied.TagKeys = append(r.Applied.TagKeys, own.TagKeys...)
	if own.Filled != nil {
		r.Applied.Filled.Tags = own.Filled.Tags
		for path, digest := range own.Filled.Fields {
			put(&r.Applied.Filled.Fields, tree.Path(path), digest)
		}
	}
	for key, text := range own.Applied {
		if err := r.readEntry(key, text); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

func (r *Record) readEntry(key, text string) (err error) {
	applied := &r.Applied
	_, rest, _ := strings.Cut(key, ":")
	switch {
	case key == keyMatched:
		applied.Matched = strings.Fields(text)
	case key == keyAssumed:
		applied.Assumed = splitPaths(text)
	case key == keyUnfinished:
		applied.Unfinished = splitPaths(text)
	case strings.HasPrefix(key, prefixSeal):
		put(&r.Seals, rest, secrets.ParseSeal(text))
	case strings.HasPrefix(key, prefixSent):
		put(&r.Sent, rest, parseSending(text))
	case key == keyStart:
		r.Start = parseStart(text)
	case key == keyTagsRefused:
		r.TagsRefused = true
	case key == keyStandstill:
		r.Standstill = true
	case key == keyEarly:
		r.Early = splitPaths(text)
	case key == keySearch:
		applied.Search = text
	case key == keyHeir:
		r.AwaitedHeir = text
	case key == keyRestored:
		r.Restored = true
	case key == keySyncedByACK:
		applied.SyncedByACK, _ = strconv.ParseInt(text, 10, 64) // Anything else matches no generation.
	case strings.HasPrefix(key, prefixIgnored):
		put(&applied.Ignored, tree.Path(rest), text)
	case strings.HasPrefix(key, prefixSettled):
		put(&applied.Settled, rest, text)
	case strings.HasPrefix(key, prefixDefault):
		var value tree.Value
		value, err = tree.Parse(text)
		put(&r.Defaults, tree.Path(rest), value)
	default:
		put(&applied.Values, tree.Path(key), text)
	}
	return err
}

// splitPaths undoes tree.Join.
func splitPaths(text string) (paths []tree.Path) {
	for path := range strings.SplitSeq(text, ", ") {
		paths = append(paths, tree.Path(path))
	}
	return paths
}

func put[K comparable, V any](entries *map[K]V, key K, value V) {
	if *entries == nil {
		*entries = map[K]V{}
	}
	(*entries)[key] = value
}
