package api

import (
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var (
	secretName = regexp.MustCompile(`(Passwords?|Passphrase|AuthToken|SecretString|SecretBinary|ClientSecret|PrivateKey)$`)
	// labelName matches what the models mark sensitive although it only names or describes something.
	labelName = regexp.MustCompile(`(?i:(id|arn|name|identifier|description|comment)s?)$`)
)

// isSensitive passes over what some models mark although it is there to be shown.
func isSensitive(member *model.Member) bool {
	shown := []string{"ClientId", "Comment", "Definition", "Description", "RepositoryCredentials"}
	return member.Sensitive && !slices.Contains(shown, member.Name)
}

// looksSecret reports whether a member's value belongs in a Secret. The trait alone would not do:
// the models leave it off some passwords, and put it on maps of ordinary settings.
func looksSecret(member *model.Member) bool {
	shape := member.Shape
	if shape.Kind == model.List {
		shape = shape.Elem
	}
	return (shape.Kind == model.String || shape.Kind == model.Blob) &&
		(secretName.MatchString(member.Name) || member.Sensitive && !labelName.MatchString(member.Name))
}

// IsSecret reports whether t names a key of a Secret, or is a list of such.
func (t *Type) IsSecret() bool {
	inner, _ := t.Innermost()
	return inner.Form == SecretForm
}

// ReachesSecret reports whether a field, or one below it, takes its value from a Secret.
func (f *Field) ReachesSecret() bool {
	holder := &Struct{Fields: []*Field{f}}
	return slices.ContainsFunc(append(Reachable(holder), holder), func(s *Struct) bool {
		return slices.ContainsFunc(s.Fields, func(field *Field) bool { return field.Type.IsSecret() })
	})
}

// DecideSecret makes a field take its value from a Secret if config says so. Where config is
// silent, the member decides, unless plain is set or the policy treats the field as text.
func (f *Field) DecideSecret(configured *bool, policy config.Policy, plain bool, pos config.Pos) error {
	secret := f.looksSecret && f.Type.Kind != model.Map && !plain && policy == config.Policy{}
	if configured != nil {
		secret = *configured
	}
	if !secret {
		return nil
	}
	value, t := f.Type, &Type{Kind: model.String, Form: SecretForm}
	if value.IsList() {
		value, t = value.Elem, &Type{Kind: model.List, Elem: t}
	}
	if !value.IsText() && value.Kind != model.Blob {
		return pos.In("secret").Errorf("only a string, a blob or a list of them can come from a Secret")
	}
	f.Type, f.Binary, f.Policy.Sensitive, f.Policy.Atomic = t, value.Kind == model.Blob, true, !t.IsList()
	f.Doc = "Names the key of a Secret that holds the value. " + f.Doc
	return nil
}

// sentShapes returns the shapes that some operation's input can hold.
func sentShapes(service *model.Service) map[*model.Shape]bool {
	sent := map[*model.Shape]bool{}
	for _, operation := range service.Operations {
		// No shape is this one, so the search marks all that it can reach.
		reaches(operation.Input, &model.Shape{}, sent)
	}
	return sent
}
