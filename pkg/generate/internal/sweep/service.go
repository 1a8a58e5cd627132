package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/crds"
	"github.com/ackord/ackord/pkg/generate/internal/kube"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/standalone"
)

// service is what became of one model.
type service struct {
	source.Indexed
	counts
	// LeftOut lists the triples that are no kinds, and TaggedLater the kinds whose create takes no tags.
	LeftOut, TaggedLater []string
	Cut                  []cutCRD
}

// counts are of kinds, but for Triples, and Covered: the triples that are kinds.
type counts struct {
	Triples, Covered, Kinds, Observed, Updatable, WithStates, Tagged, TaggedAtCreate int
	LargestKiB                                                                       int
}

// cutCRD is a CRD that lacks something, so as to fit.
type cutCRD struct {
	Kind string
	crds.Fit
}

func sweep(ctx context.Context, generator *kube.Generator, from source.Default) (s service, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	api, err := model.Load(model.Sources{ModelFile: from.File, Package: from.Package})
	if err != nil {
		return s, err
	}
	triples := naming.Triples(api)
	s = service{Indexed: source.Indexed{Package: from.Package, Folder: from.Folder, Title: api.Title}, counts: counts{Triples: len(triples)}, LeftOut: triples}
	resolved, err := resolve.Resolve(api, &config.Config{})
	if resolved != nil && len(resolved.Kinds) == 0 {
		return s, nil
	}
	if err != nil {
		return s, err
	}
	built, err := crds.Build(ctx, generator, resolved)
	for _, refused := range built.Refused {
		err = errors.Join(err, refused)
	}
	if err != nil {
		return s, err
	}
	for _, kind := range resolved.Kinds {
		s.add(kind, built.Fits[kind.Name])
	}
	s.Covered = s.Triples - len(s.LeftOut)
	return s, renderRest(resolved)
}

// renderRest makes the other files that depend on the kinds' shapes, to see that it can be done.
func renderRest(resolved *resolve.Service) error {
	render.Reference(resolved.Service, resolved.Shortfalls())
	for _, kind := range resolved.Kinds {
		if _, _, err := standalone.Example(resolved.Service, kind); err != nil {
			return fmt.Errorf("the example of %s: %w", kind.Name, err)
		}
	}
	_, configErr := standalone.StarterConfig(resolved)
	if _, err := render.Trail(resolved.Service, nil); err != nil {
		return err
	}
	_, err := render.Controller(resolved.Service, "example.com/"+resolved.Model.Package)
	return errors.Join(configErr, err)
}

func (s *service) add(kind *bind.Kind, fit crds.Fit) {
	s.Kinds++
	s.LeftOut = slices.DeleteFunc(s.LeftOut, func(noun string) bool { return noun == kind.Noun })
	s.LargestKiB = max(s.LargestKiB, fit.Bytes>>10)
	if fit.Shortened || len(fit.Schemaless) > 0 {
		s.Cut = append(s.Cut, cutCRD{kind.Name, fit})
	}
	if kind.ObserveOnly != "" {
		s.Observed++
		return
	}
	if len(kind.Updates) > 0 {
		s.Updatable++
	}
	if kind.Lifecycle != nil {
		s.WithStates++
	}
	if kind.Tagging != nil {
		if s.Tagged++; kind.Tagging.AtCreate {
			s.TaggedAtCreate++
		} else {
			s.TaggedLater = append(s.TaggedLater, kind.Name)
		}
	}
}

func sum(services []service) counts {
	var total counts
	for _, s := range services {
		total.Triples += s.Triples
		total.Covered += s.Covered
		total.Kinds += s.Kinds
		total.Observed += s.Observed
		total.Updatable += s.Updatable
		total.WithStates += s.WithStates
		total.Tagged += s.Tagged
		total.TaggedAtCreate += s.TaggedAtCreate
		total.LargestKiB = max(total.LargestKiB, s.LargestKiB)
	}
	return total
}
