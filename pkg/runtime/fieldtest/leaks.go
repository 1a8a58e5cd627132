package fieldtest

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// leakSeeds is how many sets of markers and quotations each field is tried with.
	leakSeeds = 3
	// leakPasses is enough for a write, and for the read that follows it.
	leakPasses = 3
	// mostRefusals is how many of a scene's calls are each the first to fail.
	mostRefusals = 4
)

// sensitiveFields lists the leaves of text that the kind's policies call sensitive.
func (s *subject) sensitiveFields() []field {
	return slices.DeleteFunc(slices.Clone(s.all), func(f field) bool {
		if s.literalOf(f.path) != f.path {
			return true // A reference holds only an object's name. The field that it fills is searched for.
		}
		return len(f.values[0].Strings()) == 0 || !slices.ContainsFunc(s.kind.Fields, func(policy parts.Field) bool {
			return policy.Sensitive && f.path.Within(tree.Path(strings.TrimRight(string(policy.Path), "[]{}")))
		})
	})
}

// leaks plants markers in a field, has AWS, a policy and the API server quote them, and searches all that users can see.
func (s *subject) leaks(ctx context.Context, f field, seed uint64) (problems []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	old, next := s.newMarker(random, f), s.newMarker(random, f)
	for _, setting := range s.settings(f) {
		empty := &world{subject: s, status: s.notes.setupOf(f.path).Status.Value}
		first := empty.apply(ctx, put(setting, f.path, old.value))
		if first.outcome.Phase != outcome.Synced {
			continue
		}
		var hid bool
		for _, scene := range scenesOf(empty, first, put(setting, f.path, next.value), f.path) {
			scene.random, scene.desired, scene.observed = random, []marker{next}, nil
			if scene.leftOut {
				scene.desired = nil
			}
			// No read shows a Secret's value, so nothing could tell it from other text once spec names no Secret.
			if len(scene.from.stored.Select(f.path)) > 0 && (!scene.leftOut || !old.isFromSecret()) {
				scene.observed = []marker{old}
			}
			for _, fault := range faults() {
				shown := scene.play(ctx, fault)
				hid = hid || fault.refuseFrom > 0 && strings.Contains(shown, echoCode+": ") && strings.Contains(shown, "[hidden")
				for _, m := range []marker{old, next} {
					if piece := m.foundIn(shown); piece != "" {
						problems = append(problems, fmt.Sprintf("%s shows as %q with the seed %d, in %s with %+v:\n%s",
							f.path, piece, seed, scene.name, fault, shown))
					}
				}
			}
		}
		if !hid {
			problems = append(problems, fmt.Sprintf("AWS never got to quote %s, so the search proves nothing", f.path))
		}
		return problems
	}
	return []string{fmt.Sprintf("no object with a marker in %s gets to be synced; give it a setup in %s", f.path, notesFile)}
}

// scene is one object against a world, with the markers that the object has and those that only AWS has.
type scene struct {
	name             string
	from             *world
	object           tree.Value
	leftOut, deleted bool

	random            *rand.Rand
	desired, observed []marker
}

func scenesOf(empty, existing *world, edited tree.Value, path tree.Path) []scene {
	return []scene{
		{name: "a create", from: empty, object: edited},
		{name: "an edit", from: existing, object: edited},
		{name: "a removal", from: existing, object: without(edited, path), leftOut: true},
		{name: "a deletion", from: existing, object: edited, deleted: true},
	}
}

// fault says who quotes the markers.
type fault struct {
	// refuseFrom numbers the first call that AWS refuses; zero if it refuses none.
	refuseFrom                                     int
	inStatus, preview, readOnly, policy, apiServer bool
}

func faults() []fault {
	all := []fault{{}, {inStatus: true}, {preview: true}, {readOnly: true}, {policy: true}, {apiServer: true}}
	for call := 1; call <= mostRefusals; call++ {
		all = append(all, fault{refuseFrom: call})
	}
	return all
}

const echoCode = "InvalidParameterValue"

// play returns all that a few passes show: outcomes, Events, errors, logs, previews, a policy's input and status.
func (s scene) play(ctx context.Context, fault fault) string {
	w := new(*s.from)
	w.wire, w.tags = &wire{replies: w.notes.Replies}, map[string]string{}
	maps.Copy(w.tags, s.from.tags)
	req, err := w.request(ctx, s.object)
	if err != nil {
		return err.Error()
	}
	if req.Preview, req.ReadOnly = fault.preview, fault.readOnly; s.deleted {
		req.Deletion, req.ForceDelete = &request.Deletion{}, true
	}
	aws := &quotingAWS{scene: s, world: w, fault: fault}
	config := w.wire.config()
	config.APIOptions = append(config.APIOptions, aws.refuse)
	target := remote.Target{Account: account, Region: region, Partition: "aws", Session: oneClient{w.service.NewClient(config, true)}}

	watcher := &onlooker{cluster: &cluster{request: req, target: target}, fault: fault}
	// These two see spec, and no Secret.
	watcher.quote = func() string { return quote(s.random, slices.DeleteFunc(slices.Clone(s.desired), marker.isFromSecret)) }
	ctx = logr.NewContext(ctx, funcr.New(func(_, line string) { watcher.note(line) }, funcr.Options{Verbosity: 1}))
	e, memory := engine.New(aws.kind(), engine.Config{Global: w.service.Global, Now: time.Now}), &engine.Memory{}
	for range leakPasses {
		e.Run(ctx, watcher, &w.record, memory)
		stored := w.record.Write()
		watcher.note(stored.Status.JSON(), stored.Annotations)
	}
	return watcher.shown.String()
}
