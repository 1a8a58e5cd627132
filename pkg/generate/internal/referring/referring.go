// Package referring works out which references, of any service, can hold up the deletion of a service's objects.
package referring

import (
	"slices"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
)

// Kind is a kind of any service.
type Kind struct{ Service, Name string }

// Link is a field of one kind that refers to another.
type Link struct {
	From          Kind
	Plural, Field string
	To            Kind
}

// Of returns the references that a service's kinds make.
func Of(service *bind.Service) []Link {
	var links []Link
	for _, kind := range service.Kinds {
		for _, reference := range kind.References {
			links = append(links, Link{
				From: Kind{service.Model.Name(), kind.Name}, Plural: kind.Plural,
				Field: reference.Path, To: Kind{reference.Service, reference.Kind},
			})
		}
	}
	return links
}

// shipped returns the references of every shipped service.
func shipped() []Link {
	var links []Link
	for _, kind := range catalog.Shipped() {
		for _, r := range kind.References {
			links = append(links, Link{Kind{kind.Service, kind.Name}, kind.Plural, r.Field, Kind{r.Service, r.Kind}})
		}
	}
	return links
}

// Table returns, sorted, the references that a service's controller must follow: those that point at its
// kinds, and those on a cycle through one. They are its own, and those of the other shipped services.
func Table(service *bind.Service) []Link {
	var own []Kind
	for _, kind := range service.Kinds {
		own = append(own, Kind{service.Model.Name(), kind.Name})
	}
	others := slices.DeleteFunc(shipped(), func(link Link) bool { return link.From.Service == service.Model.Name() })
	return needed(own, append(others, Of(service)...))
}

func needed(own []Kind, all []Link) []Link {
	var links []Link
	for _, kind := range own {
		ahead := reach(kind, all, func(link Link) (Kind, Kind) { return link.From, link.To })
		behind := reach(kind, all, func(link Link) (Kind, Kind) { return link.To, link.From })
		for _, link := range all {
			if link.To == kind || ahead[link.From] && behind[link.To] {
				links = append(links, link)
			}
		}
	}
	return sorted(links)
}

// reach returns the kinds that chains of links lead to from start.
func reach(start Kind, links []Link, ends func(Link) (from, to Kind)) map[Kind]bool {
	found := map[Kind]bool{}
	for next := []Kind{start}; len(next) > 0; next = next[1:] {
		for _, link := range links {
			if from, to := ends(link); from == next[0] && !found[to] {
				found[to], next = true, append(next, to)
			}
		}
	}
	return found
}

func sorted(links []Link) []Link {
	return slices.Compact(slices.SortedFunc(slices.Values(links), func(a, b Link) int {
		return slices.Compare(a.cells(), b.cells())
	}))
}

func (l Link) cells() []string {
	return []string{l.From.Service, l.From.Name, l.Plural, l.Field, l.To.Service, l.To.Name}
}
