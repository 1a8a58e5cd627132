package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// inferSteps makes steps of all the operations that are named for changing the kind or a part of it.
func inferSteps(g *guess) error {
	s, noun := stepSearch{g}, g.noun.Word
	main := naming.Existing(g.service, g.candidates.Update)
	promote := naming.First(g.service, "Update"+noun+"DefaultVersion", "SetDefault"+noun+"Version")
	if promote != nil && len(main) > 0 && len(g.written.Updates) == 0 {
		const why = "all fields are immutable: an update may only add a version, which takes effect through "
		g.noteGap("updates", why+promote.Name, nil)
		return nil
	}
	var refusal error
	for _, operation := range g.writeCandidates() {
		if err := s.addAttributeSteps(operation); err != nil {
			return err
		}
		cfg, lacking := s.stepFor(operation)
		if len(cfg.Step) == 0 {
			continue
		}
		if err := s.complete(&cfg, operation); err != nil {
			refusal = cmp.Or(refusal, err)
			continue
		}
		for _, path := range lacking {
			g.config.Immutable = append(g.config.Immutable, path)
			g.because(operation.Name+" has no member for it", "immutable", path)
			g.noteFrozenLeaf(path, operation)
		}
		if err := s.add(cfg, operation.Name+" takes the identity and these fields"); err != nil {
			return err
		}
	}
	s.explain(main, refusal)
	return nil
}

// stepSearch tries operations as the writes of steps.
type stepSearch struct{ *guess }

// complete says how much of a step each write carries. It fails if the step cannot work.
func (s stepSearch) complete(cfg *config.Update, operation *model.Operation) error {
	s.steer(cfg.Write, "updates", strconv.Itoa(len(s.config.Updates)), "write")
	step, err := s.draft.Step(*cfg, config.Pos{})
	if err != nil {
		return err
	}
	if !s.draft.Reaches(step.Write) {
		return fmt.Errorf("nothing in the input of %s says which %s is meant", operation.Name, s.name)
	}
	cfg.Name = names.JSON(operation.Name)
	cfg.Delete = s.undoing(*cfg, operation)
	cfg.Read = cmp.Or(cfg.Read, s.ownRead(*cfg, operation))
	s.carry(cfg, step, operation)
	return nil
}

func (s stepSearch) add(cfg config.Update, why string) error {
	s.because(why, "updates", strconv.Itoa(len(s.config.Updates)))
	s.config.Updates = append(s.config.Updates, cfg)
	return s.bindThrough(bind.WithUpdates)
}

// addAttributeSteps gives each attribute a step, if the operation sets one at a time.
func (s stepSearch) addAttributeSteps(operation *model.Operation) error {
	for _, field := range s.draft.ValueFields() {
		path := bind.PlaceOf(bind.Spec, field).Path()
		if !s.draft.LacksUpdate(path) || !s.draft.SetsOneAttribute(operation.Input, field) {
			continue
		}
		step := config.Update{Step: []string{path}, Write: &config.Binding{Operation: operation.Name}}
		if err := s.add(step, operation.Name+" sets one attribute at a time"); err != nil {
			return err
		}
	}
	return nil
}

// explain says why the kind has the updates that it has.
func (s stepSearch) explain(main []*model.Operation, refusal error) {
	why := "no operation that is named for updating it takes a field of spec, so all are immutable"
	switch {
	case len(s.written.Updates) > 0:
		return
	case len(s.config.Updates) > 0:
		s.because("each takes the identity and fields of spec; other fields are immutable", "updates")
		return
	case refusal != nil:
		why = "all fields are immutable: " + refusal.Error()
	case len(main) > 0:
		why = "all fields are immutable: " + main[0].Name + " takes none of them"
	}
	if s.because(why, "updates"); len(main) > 0 {
		s.noteGap("updates", why, nil)
	}
}

// undoing returns the operation that takes away a setting which has a write of its own; nil if there is none.
func (s stepSearch) undoing(cfg config.Update, write *model.Operation) *config.Binding {
	verb, subject := naming.SplitVerb(write.Name)
	undo := s.service.Operations[map[string]string{"Put": "Delete", "Associate": "Disassociate"}[verb]+subject]
	if undo == nil || undo == s.remove || len(cfg.Step) != 1 || !s.choosesFields() {
		return nil
	}
	cfg.Delete = &config.Binding{Operation: undo.Name}
	s.steer(cfg.Delete, "updates", strconv.Itoa(len(s.config.Updates)), "delete")
	if step, err := s.draft.Step(cfg, config.Pos{}); err != nil || !s.draft.Reaches(step.Delete) {
		return nil
	}
	return cfg.Delete
}

// ownRead returns the read that is named like a step's write, if it returns the step's fields and the kind's read
// lacks some.
func (s stepSearch) ownRead(cfg config.Update, write *model.Operation) *config.Binding {
	_, subject := naming.SplitVerb(write.Name)
	read := naming.First(s.service, "Get"+subject, "Describe"+subject)
	if read == nil || read == s.read || !s.choosesFields() {
		return nil
	}
	unread := slices.DeleteFunc(slices.Clone(cfg.Step), s.draft.Kind.Read.Fills)
	cfg.Read = &config.Binding{Operation: read.Name}
	resource, err := (replies{s.noun, s.create}).resourceIn(read)
	if err == nil && s.isMain(write) &&
		len(resource.Segments) > 0 {
		cfg.Read.Resource = resource.String()
	}
	if !s.isMain(write) {
		cfg.Read.NotFound = s.settingAbsences(read)
	}
	s.steer(cfg.Read, "updates", strconv.Itoa(len(s.config.Updates)), "read")
	step, err := s.draft.Step(cfg, config.Pos{})
	if err != nil || !s.draft.Reaches(step.Read) || !slices.ContainsFunc(unread, step.Read.Fills) ||
		slices.ContainsFunc(cfg.Step,
			func(path string) bool { return !step.Read.Fills(path) && !slices.Contains(unread, path) }) {
		return nil
	}
	return cfg.Read
}

// inferOneAtATime has a resource with states be read again between the steps that were inferred, since a write may
// leave it busy, or with another version.
func inferOneAtATime(g *guess) error {
	inferred := len(g.config.Updates) - len(g.written.Updates)
	if g.config.Lifecycle != nil && g.written.Lifecycle == nil && inferred > 1 {
		g.config.Lifecycle.OneAtATime = true
		g.because("a write may leave the resource busy", "lifecycle", "oneAtATime")
	}
	return nil
}
