package api

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// ARNPath is where status holds the ARN. Config spells it "arn".
const ARNPath = "status.ackResourceMetadata.arn"

var (
	referenceKind = regexp.MustCompile(`^(?:([a-z][a-z0-9]*)/)?([A-Z][A-Za-z0-9]*)$`)
	referenceFrom = regexp.MustCompile(`^(spec|status)(\.[a-zA-Z][a-zA-Z0-9_]*)+$`)
	idSuffix      = regexp.MustCompile(`(ID|ARN)s?$`)
)

// AddReference adds the siblings through which a field can take its value from another object: one for each kind.
func (s *Struct) AddReference(into *Field, cfg *config.Reference, ownService string, pos config.Pos) error {
	if cfg == nil {
		return nil
	}
	if err := s.addReference(into, cfg, ownService, pos); err != nil {
		return err
	}
	for index, other := range cfg.Or {
		pos := pos.In("or", strconv.Itoa(index))
		if other.Name == "" || other.Or != nil {
			return pos.Errorf("each entry of or needs a name, and can have no or of its own")
		}
		if err := s.addReference(into, &other, ownService, pos); err != nil {
			return err
		}
	}
	return nil
}

func (s *Struct) addReference(into *Field, cfg *config.Reference, ownService string, pos config.Pos) error {
	kind := referenceKind.FindStringSubmatch(cfg.Kind)
	if kind == nil {
		return pos.In("kind").Errorf(`kind must look like "Role" or "iam/Role", not %q`, cfg.Kind)
	}
	from := cfg.From
	if from == "" || from == "arn" {
		from = ARNPath
	}
	if !referenceFrom.MatchString(from) {
		return pos.In("from").Errorf(`from must be "arn" or a path in spec or status, not %q`, from)
	}
	t, name := &Type{Kind: model.String, Form: ReferenceForm}, cmp.Or(cfg.Name, ReferenceName(into))
	if into.Type.IsList() && into.Type.Elem.IsText() {
		t = &Type{Kind: model.List, Elem: t}
	} else if !into.Type.IsText() {
		return pos.Errorf("only a string or a list of strings can take a reference")
	}
	reference := &Reference{Into: into, Service: cmp.Or(kind[1], ownService), Kind: kind[2], From: from, Pos: pos}
	reference.NeedsReady = cfg.NeedsReady
	doc := fmt.Sprintf("Fills %s from the %s of a %s in %s.services.k8s.aws.", into.JSON, from, reference.Kind, reference.Service)
	return s.Add(&Field{Go: names.Go(name), JSON: name, Doc: doc, Type: t, Reference: reference}, pos)
}

// ReferenceName returns what a field's reference is called, unless config says.
func ReferenceName(into *Field) string {
	name := idSuffix.ReplaceAllString(into.JSON, "")
	if into.Type.IsList() {
		return names.JSON(flect.Singularize(name)) + "Refs"
	}
	return name + "Ref"
}
