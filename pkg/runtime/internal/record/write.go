package record

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Stored is a record in the form in which an object holds it.
type Stored struct {
	// Status lacks the fields that report on a pass, such as the conditions.
	Status tree.Value
	// Annotations are to be merged into the object's.
	Annotations map[string]string
}

// Write returns the stored form of a record.
func (r *Record) Write() Stored {
	shared := core.ResourceStatus{Ownership: r.ownership(), Substitutions: r.Substitutions}
	if r.Location != (core.ResourceMetadata{}) {
		shared.ACKResourceMetadata = &r.Location
	}
	status, _ := tree.Encode(shared) // Strings and times always encode.
	if len(r.Chosen.Keys()) > 0 {
		status = status.WithField("observed", r.Chosen)
	}
	for _, name := range r.Status.Keys() {
		status = status.WithField(name, r.Status.Field(name))
	}
	return Stored{Status: status, Annotations: r.annotations()}
}

// listsFilled reports whether the stored form says what adoption filled, be it nothing.
func (r *Record) listsFilled() bool { return r.Adopted && !r.Applied.Filled.All }

func (r *Record) annotations() map[string]string {
	backup := managed{Version: formatVersion, Fields: r.Applied.Fields, TagKeys: r.Applied.TagKeys, Defaulted: r.Defaulted, Mark: r.Mark}
	if filled := r.Applied.Filled; r.listsFilled() {
		backup.Filled = &filledPaths{slices.Sorted(maps.Keys(filled.Fields)), slices.Sorted(maps.Keys(filled.Tags))}
	}
	text, _ := json.Marshal(backup) // Strings always encode.
	annotations := map[string]string{annotation.Managed: string(text)}
	if r.Adopted {
		annotations[annotation.Adopted] = "true"
	}
	return annotations
}

func (r *Record) ownership() *core.Ownership {
	own := &core.Ownership{
		Version: formatVersion, Bound: r.Bound, Identity: r.Identity, Incarnation: r.Incarnation, HandedTo: r.HandedTo,
		Intent: r.Intent, CreatedAt: r.CreatedAt, Tasks: r.Tasks,
		AssumedRole: r.AssumedRole, Usable: r.Usable, ImmutableDiffers: r.ImmutableDiffers,
		TagKeys: r.Applied.TagKeys, Applied: r.entries(),
	}
	for _, field := range r.Applied.Fields {
		own.Fields = append(own.Fields, string(field))
	}
	if r.listsFilled() {
		own.Filled = &core.Filled{Tags: r.Applied.Filled.Tags}
		for path, digest := range r.Applied.Filled.Fields {
			put(&own.Filled.Fields, string(path), digest)
		}
	}
	return own
}

func (r *Record) entries() map[string]string {
	applied := r.Applied
	entries := map[string]string{keyMatched: strings.Join(applied.Matched, " "), keySearch: applied.Search, keyHeir: r.AwaitedHeir}
	if r.Restored && !r.MayExist() && !r.Pinned() {
		entries[keyRestored] = "true"
	}
	entries[keyAssumed], entries[keyUnfinished] = tree.Join(applied.Assumed), tree.Join(applied.Unfinished)
	entries[keyStart], entries[keyEarly] = r.Start.String(), tree.Join(r.Early)
	if r.TagsRefused && r.Intent != nil {
		entries[keyTagsRefused] = "true"
	}
	if r.Standstill {
		entries[keyStandstill] = "true"
	}
	for fingerprint, sending := range r.Sent {
		entries[prefixSent+fingerprint] = sending.String()
	}
	if applied.SyncedByACK != 0 {
		entries[keySyncedByACK] = strconv.FormatInt(applied.SyncedByACK, 10)
	}
	for path, digest := range applied.Values {
		entries[string(path)] = digest
		if seal, sealed := r.Seals[digest]; sealed {
			entries[prefixSeal+digest] = seal.String()
		}
	}
	for path, digest := range applied.Ignored {
		entries[prefixIgnored+string(path)] = digest
	}
	for step, digest := range applied.Settled {
		entries[prefixSettled+step] = digest
	}
	for path, value := range r.Defaults {
		entries[prefixDefault+string(path)] = value.JSON()
	}
	maps.DeleteFunc(entries, func(_, text string) bool { return text == "" })
	return entries
}
