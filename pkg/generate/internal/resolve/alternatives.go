package resolve

import (
	"slices"
	"strconv"
)

// Alternative is another way to create.
type Alternative struct {
	When, Unsent []string
	Create       *Binding
}

func (b *builder) bindAlternatives() error {
	for index, cfg := range b.config.Alternatives {
		pos := b.pos.In("alternatives", strconv.Itoa(index))
		if len(cfg.When) == 0 || !b.named() || len(b.kind.Handles) > 0 || b.kind.CreateTakesToken {
			return pos.Errorf("an alternative needs when, and a kind that is read by the name that the user gives and created without a token")
		}
		if _, err := b.specFields(cfg.When, pos.In("when")); err != nil {
			return err
		}
		create, err := b.bindWrite("Create", cfg.Create, sending{fields: b.valueFields(), tags: Tags, create: true}, pos.In("create"))
		if err != nil {
			return err
		}
		for _, path := range cfg.When {
			if !create.sends(path) {
				return pos.In("when", path).Errorf("this create does not send %s", path)
			}
		}
		if b.kind.Tagging != nil && b.kind.Tagging.AtCreate && !create.sends(string(Tags)) {
			return pos.In("create").Errorf("this create must send the owner tag, as the usual one does; map tags under input")
		}
		b.kind.Alternatives = append(b.kind.Alternatives, Alternative{When: cfg.When, Create: create})
	}
	return nil
}

func (b *builder) anyCreateSends(path string) bool {
	return b.kind.Create.sends(path) || slices.ContainsFunc(b.kind.Alternatives, func(a Alternative) bool { return a.Create.sends(path) })
}

// noteUnsent finds the write-only fields that each alternative leaves to the updates.
func (b *builder) noteUnsent() error {
	for index := range b.kind.Alternatives {
		alternative := &b.kind.Alternatives[index]
		for _, policy := range b.kind.Policies {
			if policy.WriteOnly && !policy.Immutable && !alternative.Create.sends(policy.Path) {
				alternative.Unsent = append(alternative.Unsent, policy.Path)
			}
		}
	}
	return nil
}
