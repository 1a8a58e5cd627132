package importer

import (
	"context"
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Manifest is an object that adopts one resource.
type Manifest struct {
	Namespace, Name string
	// FormerOwner is the resource's owner tag, if an earlier object left it behind.
	FormerOwner string
	// Notes says what the user should know before applying it.
	Notes []string
	// Unread holds the notes about settings whose reads failed.
	Unread []string

	item        *survey.Item
	annotations map[string]string
	// namespaceImplied is set when the object is to name no namespace.
	namespaceImplied bool
	// desired has spec at its root. It holds only values, and linked has references in place of some.
	desired, linked tree.Value
	tags            tree.Value
}

// Finding names the resource.
func (m *Manifest) Finding() Finding {
	return Finding{Service: m.item.Kind.Service.Name, Kind: m.item.Kind.Name, Resource: m.item.Label()}
}

// ARN returns the resource's; empty if it has none.
func (m *Manifest) ARN() string { return parts.MaskPasswords(m.item.Existing.ARN) }

// Object returns the object to apply.
func (m *Manifest) Object() tree.Value {
	kind := m.item.Kind
	var annotations tree.Value
	for name, value := range m.annotations {
		annotations = annotations.WithField(name, tree.String(value))
	}
	object := m.linked
	if kind.Tagging != nil {
		object = object.With(kind.Tagging.Fields[0], tags.AsWritten(m.tags))
	}
	if !object.Field("spec").Exists() {
		object = object.WithField("spec", tree.Object())
	}
	if !m.namespaceImplied {
		object = object.With("metadata.namespace", tree.String(m.Namespace))
	}
	return substitution.Escape(object).
		With("apiVersion", tree.String(kind.Service.Group()+"/v1alpha1")).With("kind", tree.String(kind.Name)).
		With("metadata.name", tree.String(m.Name)).With("metadata.annotations", annotations)
}

func (m *Manifest) note(format string, args ...any) {
	m.Notes = append(m.Notes, fmt.Sprintf(format, args...))
}

func (m *Manifest) setAnnotation(name, value string) {
	if m.annotations == nil {
		m.annotations = map[string]string{}
	}
	m.annotations[name] = value
}

// succeed has the object take the place of the one that an owner tag names.
func (m *Manifest) succeed(former owner) {
	m.FormerOwner = former.tag
	if mayHaveCopiedTags(m.item) {
		m.note("AWS may have copied its owner tag from what it was made from.")
	} else {
		m.Name = former.name
	}
	if former.elsewhere {
		m.setAnnotation(annotation.AdoptFrom, former.tag)
	}
}

// fill reads all of the resource, and keeps what is worth saying.
func (m *Manifest) fill(ctx context.Context, target remote.Target) error {
	existing := m.item.Existing
	if !existing.Settled() {
		m.note("The adoption waits while %s.", whyUnsettled(m.item))
	}
	filled, warnings, err := existing.Fill(ctx, target)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		m.Unread = append(m.Unread, warning.Message)
		m.note("%s", warning.Message)
	}
	if hidden := m.hiddenFields(filled); len(hidden) > 0 {
		m.note("Left out, as secret or not reported by AWS: %s. It stays as it is until you add it.", tree.Join(hidden))
	}
	if tagging := m.item.Kind.Tagging; tagging != nil && len(existing.UserTags().Keys()) > tags.Room(tagging.Most) {
		m.note("It has so many tags that the controller's own may not fit.")
	}
	m.desired, m.tags = shorten(m.item, filled, target), existing.UserTags()
	return m.dropNearMisses()
}

// dropNearMisses leaves to AWS each text that looks like a misspelt substitution, since no escape can say it.
func (m *Manifest) dropNearMisses() error {
	faultIn := func(path tree.Path, value tree.Value) error {
		_, err := substitution.Parse(m.item.Kind.Kind, substitution.Escape(tree.Object().With(path, value)))
		return err
	}
	for _, key := range m.tags.Keys() {
		if err := faultIn("spec.tags", tree.Object().WithField(key, m.tags.Field(key))); err != nil {
			m.tags = m.tags.WithField(key, tree.Value{})
			m.note("The tag %q is left out, and stays as it is: %v", key, err)
		}
	}
	for _, field := range m.item.Kind.Fields {
		if field.Path != field.Path.Top() {
			continue
		}
		if err := faultIn(field.Path, m.desired.Get(field.Path)); err != nil {
			m.desired = m.desired.With(field.Path, tree.Value{})
			if field.Required || !m.item.Existing.Matches(m.desired) {
				return fmt.Errorf("no manifest can say what AWS has: %w", err)
			}
			m.note("A field is left out, and stays as it is: %v", err)
		}
	}
	return nil
}

// hiddenFields lists the top-level fields that the resource needs or has, and that no manifest can be given.
func (m *Manifest) hiddenFields(filled tree.Value) []tree.Path {
	var hidden []tree.Path
	for _, field := range m.item.Kind.Fields {
		// AWS may mask a sensitive value, and still show what lies around it.
		holder, _ := field.Path.Split()
		if holder == "spec" {
			holder = field.Path
		}
		values := m.item.Existing.Fields.Select(holder)
		has := slices.ContainsFunc(values, func(value tree.Value) bool { return !value.IsZero() })
		topSecret := field.Secret && field.Path == field.Path.Top()
		needed := field.Required && (field.WriteOnly || field.Sensitive)
		if (topSecret || needed || field.Sensitive && has) && !filled.Get(field.Path.Top()).Exists() {
			hidden = append(hidden, field.Path.Top())
		}
	}
	return hidden
}

// annotate says which resource is meant. usualRegion is where an object that names none would look.
//
// With the policy adopt-or-create the controller never writes to spec, so a tool that keeps the manifest
// applied has nothing to undo.
func (m *Manifest) annotate(usualRegion string) {
	kind, resource := m.item.Kind, m.item.Existing.Resource()
	if kind.ObserveOnly == "" {
		m.setAnnotation(annotation.AdoptionPolicy, string(annotation.AdoptOrCreate))
	}
	if !kind.Named() {
		handles := map[string]string{}
		for _, path := range kind.Handles {
			handles[string(path)] = m.item.Existing.Value(path).Text()
		}
		m.setAnnotation(annotation.AdoptionFields, annotation.FieldsFor(handles))
	}
	if resource.Region != "" && resource.Region != usualRegion {
		m.setAnnotation(annotation.Region, resource.Region)
	}
}
