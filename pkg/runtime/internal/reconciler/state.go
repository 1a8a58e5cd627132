package reconciler

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// formatVersion is the version of status.ownership and of the record annotation.
const formatVersion = 1

// recordAnnotation survives a backup, which status does not; status survives kubectl replace,
// which this does not. Users can write it, so it holds nothing that proves ownership.
type recordAnnotation struct {
	Version int32       `json:"version"`
	Fields  []tree.Path `json:"fields,omitempty"`
	TagKeys []string    `json:"tagKeys,omitempty"`
	// Defaulted lists the fields that have the administrator's defaults.
	Defaulted []tree.Path `json:"defaulted,omitempty"`
}

func encodeRecord(record plan.Record, defaulted ...tree.Path) string {
	text, _ := json.Marshal(recordAnnotation{formatVersion, record.Fields, record.TagKeys, defaulted}) // Strings always encode.
	return string(text)
}

var sharedStatusFields = []string{"ackResourceMetadata", "conditions", "observedGeneration", "observed", "ownership", "published", fieldPreview, fieldLastHandled}

func (p *pass) keepUnsaved() {
	p.memory.unsaved, p.memory.unsavedOver = p.state, ownershipOf(p.object)
}

func (p *pass) loadState() (*engine.State, error) {
	if unsaved := p.memory.unsaved; unsaved != nil && mayReplace(unsaved, p.memory.unsavedOver, ownershipOf(p.object)) {
		return unsaved, nil
	}
	p.memory.unsaved, p.memory.unsavedOver = nil, tree.Value{}
	finalized := controllerutil.ContainsFinalizer(p.object, p.finalizer())
	state, err := decodeState(tree.Of(p.object).Field("status"), p.object.GetAnnotations()[annotationRecord], finalized)
	if err == nil {
		p.resumeObserving(state)
	}
	return state, err
}

func decodeState(status tree.Value, annotation string, finalized bool) (*engine.State, error) {
	shared, err := tree.Decode[core.ResourceStatus](status)
	if err != nil {
		return nil, fmt.Errorf("status cannot be read: %w", err)
	}
	state := &engine.State{Chosen: status.Field("observed")}
	for _, name := range sharedStatusFields {
		status = status.WithField(name, tree.Value{})
	}
	switch metadata := shared.ACKResourceMetadata; {
	case shared.Ownership != nil:
		state.Ownership = *shared.Ownership
	case finalized && metadata != nil && (metadata.ARN != "" || !status.IsZero()):
		// ACK wrote this status. Without its finalizer, it had found the resource and not taken it.
		state.Ownership.Bound = true
	}
	if state.MayExist() {
		state.Status = status
		if shared.ACKResourceMetadata != nil {
			state.Metadata = *shared.ACKResourceMetadata
		}
	}

	var record recordAnnotation
	if json.Unmarshal([]byte(annotation), &record) != nil {
		record = recordAnnotation{} // Missing or mangled: the copy in status serves.
	}
	if max(state.Ownership.Version, record.Version) > formatVersion {
		return nil, errors.New("a newer controller wrote this object's status or its " + annotationRecord + " annotation; upgrade this one")
	}
	if state.Defaults, err = defaults.Take(state.Ownership.Applied); err != nil {
		return nil, fmt.Errorf("status cannot be read: %w", err)
	}
	for _, field := range state.Ownership.Fields {
		record.Fields = append(record.Fields, tree.Path(field))
	}
	state.Record = plan.Record{
		Fields:  slices.Compact(slices.Sorted(slices.Values(record.Fields))),
		TagKeys: slices.Compact(slices.Sorted(slices.Values(append(record.TagKeys, state.Ownership.TagKeys...)))),
		Applied: state.Ownership.Applied,
	}
	return state, nil
}

func encodeState(state *engine.State, conditions []core.Condition, generation int64) (tree.Value, error) {
	ownership := state.Ownership
	ownership.Version, ownership.Fields, ownership.TagKeys, ownership.Applied = formatVersion, nil, state.Record.TagKeys, state.Record.Applied
	ownership.Applied = defaults.Values(state.Defaults).Store(ownership.Applied)
	for _, field := range state.Record.Fields {
		ownership.Fields = append(ownership.Fields, string(field))
	}
	shared := core.ResourceStatus{Conditions: conditions, ObservedGeneration: generation, Ownership: &ownership}
	if state.Metadata != (core.ResourceMetadata{}) {
		shared.ACKResourceMetadata = &state.Metadata
	}
	if len(state.Chosen.Keys()) > 0 {
		shared.Observed = &runtime.RawExtension{Raw: []byte(state.Chosen.JSON())}
	}
	status, err := tree.Encode(shared)
	for _, name := range state.Status.Keys() {
		status = status.WithField(name, state.Status.Field(name))
	}
	return status, err
}
