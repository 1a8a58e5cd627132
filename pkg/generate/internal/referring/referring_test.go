package referring

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func TestAServiceNeedsWhatPointsAtItAndWhatClosesACycle(t *testing.T) {
	const wanted = `a	A	as	spec.bRef	b	B
b	B	bs	spec.cRef	c	C
c	C	cs	spec.aRef	a	A
d	D	ds	spec.aRef	a	A
`
	const others = `e	E	es	spec.dRef	d	D
e	E	es	spec.bRef	b	B
b	B	bs	spec.fRef	f	F
a	A	as	spec.fRef	f	F
`
	all := parse(others + wanted)
	slices.Reverse(all)
	if got := needed([]Kind{{"a", "A"}}, all); !slices.Equal(got, parse(wanted)) {
		t.Errorf("got %v", got)
	}
}

func parse(text string) (links []Link) {
	for line := range strings.Lines(text) {
		c := strings.Fields(line)
		links = append(links, Link{From: Kind{c[0], c[1]}, Plural: c[2], Field: c[3], To: Kind{c[4], c[5]}})
	}
	return links
}

func TestAServicesOwnConfigReplacesTheShippedOne(t *testing.T) {
	lock := &bind.Kind{Name: "Lock", Plural: "locks", References: []bind.Reference{
		{Path: "spec.keyRef", Reference: &api.Reference{Service: "kms", Kind: "Key"}},
	}}
	table := Table(&bind.Service{Model: &model.Service{Package: "kms"}, Kinds: []*bind.Kind{{Name: "Key"}, lock}})
	for from, want := range map[Kind]bool{{"kms", "Lock"}: true, {"sqs", "Queue"}: true, {"kms", "Alias"}: false} {
		if got := slices.ContainsFunc(table, func(link Link) bool { return link.From == from }); got != want {
			t.Errorf("%v is in the table: %t, want %t", from, got, want)
		}
	}
}
