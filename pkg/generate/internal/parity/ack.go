package main

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
)

func (t *tally) compareWithACK(group string, service *resolve.Service, theirs *ackKind) {
	label := group + "/" + theirs.name
	i := slices.IndexFunc(service.Kinds, func(kind *bind.Kind) bool { return kind.Name == theirs.name })
	if !t.kinds.count(i >= 0) {
		t.complete.tried++
		t.references.tried += len(theirs.references)
		t.miss(label, "not generated", whyNot(service, theirs.name))
		return
	}
	spec := service.Kinds[i].Spec
	lacking := slices.DeleteFunc(slices.Clone(theirs.fields), func(name string) bool { return spec.Field(name) != nil })
	t.miss(label, "lacks fields", lacking...)
	if t.complete.count(len(lacking) == 0 && service.Model.Name() == group); service.Model.Name() != group {
		t.miss(label, "has another group", service.Model.Name())
	}
	references := map[string]bool{}
	api.Walk(spec, "spec", func(path string, field *api.Field) { references[path] = field.Reference != nil })
	t.miss(label, "lacks references", slices.DeleteFunc(slices.Clone(theirs.references), func(path string) bool {
		return t.references.count(references[path])
	})...)
}

func whyNot(service *resolve.Service, name string) string {
	for _, skip := range service.Skipped {
		if strings.EqualFold(skip.Noun, name) || strings.Contains(skip.Reason, "::"+name+")") {
			return skip.Reason
		}
	}
	return "no reason is given"
}
