package resolve_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const (
	zoneWithToken = `
		Zone{Id CallerReference}
		CreateZone(CallerReference*) -> Zone:Zone ! ZoneAlreadyExists
		GetZone(Id*) -> Zone:Zone ! NoSuchZone
		ListZones(NextToken) -> Zones:[]Zone NextToken
		DeleteZone(Id*)`
	describedBox = `
		BoxDescription{Name Color Status:CREATING|ACTIVE}
		CreateBox(Name* Color)
		DescribeBox(Name*) -> BoxDescription:BoxDescription ! ResourceNotFound
		DeleteBox(Name*)`
)

func TestDoubtsThatARuleSettles(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"a twin is looked for before a create that would answer with it": {`
			Box{BoxId BoxArn ShelfId Slot:int Wood:OAK|ELM Label}
			CreateBox(ShelfId* Slot:int Wood:OAK|ELM Label Tags:map) -> BoxId # It is idempotent for the same settings.
			ListBoxes(ShelfId NextToken) -> Boxes:[]Box NextToken` + boxByID + tagByARN, `
			ListBoxes sends ShelfId=spec.shelfID
			ListBoxes picks ShelfId=spec.shelfID
			ListBoxes picks Slot=spec.slot
			ListBoxes picks Wood=spec.wood
			not ListBoxes picks Label=spec.label`},
		"a put with no id creates, and with one updates": {`
			PutBox(BoxId"If you are updating a box, its id." Name) -> BoxId` + boxByID, `
			identity: status.boxID
			spec: [name]
			update: PutBox
			PutBox sends BoxId=status.boxID`},
		"a state tells that what AWS named is gone": {`
			CreateBox(Color) -> BoxId
			GetBox(BoxId*) -> Color State:ACTIVE|DELETED ! ClientException
			DeleteBox(BoxId*)`, `
			gap: not-found`},
		"a read that is newer than the model has the service's general error": {`
			CreateBox(Name*) ! ?
			GetBox(Name*) -> Name ! ?
			GetJob(Name*) ! ResourceNotFound
			DeleteBox(Name*) ! ?`, `
			not-found: ResourceNotFound
			gap: not-found`},
		"a list is surer than that": {`
			Box{Name}
			CreateBox(Name*) ! ?
			GetBox(Name*) -> Name ! ?
			ListBoxes(NextToken) -> Boxes:[]Box NextToken ! ?
			GetJob(Name*) ! ResourceNotFound
			DeleteBox(Name*) ! ?`, `
			read: ListBoxes`},
		"an empty description is absence": {describedBox, `
			not-found: ResourceNotFound, an empty description`},
		"not where an error is named for the kind": {strings.Replace(describedBox, "ResourceNotFound", "BoxNotFound", 1), `
			not-found: BoxNotFound`},
		"a token that the create refuses is looked for": {zoneWithToken, `
			ListZones picks CallerReference=token
			not gap: find`},
		"pages that go by NextMarker, and need a size": {`
			Box{BoxId Name}
			CreateBox(Name*) -> BoxId
			ListBoxes(NextMarker MaxResults*:int) -> Boxes:[]Box NextMarker` + boxByID, `
			ListBoxes sends MaxResults=constant20
			not gap: find`},
		"what is not implemented is no part of the identity": {`
			CreateBox(Name* ShelfId"Not Implemented. Reserved for future use.")
			GetBox(Name* ShelfId) -> Name ! NotFoundException
			DeleteBox(Name* ShelfId)`, `
			identity: spec.name
			spec: [name]`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

func TestTheCodeThatSettlesADoubt(t *testing.T) {
	for _, c := range []struct{ model, file, want string }{
		{zoneWithToken, "zone", `Operation: "CreateZone", Run: parts.Run(createOrFindByToken)`},
		{zoneWithToken, "zone", `if parts.HasCode(refusal, "ZoneAlreadyExists") && listZones(ctx, c) == nil {`},
		{zoneWithToken, "zone", `return convert.Fits(new(c.Token), item.CallerReference)`},
		{describedBox, "box", "if resource.Name == nil && resource.Status == \"\" {\n\t\treturn parts.ErrNotFound"},
	} {
		resolved, err := resolvetest.Resolve(toys.Sketch(c.model), "")
		must(t, err)
		resolvetest.WantRoundTrip(t, resolved)
		if text := resolvetest.ControllerOf(t, resolved.Service)["pkg/resource/"+c.file+"/sdk.go"]; !strings.Contains(text, c.want) {
			t.Errorf("%q is not in\n%s", c.want, text)
		}
	}
}

func TestMistakesInSettlingADoubt(t *testing.T) {
	for _, c := range []struct{ model, kinds, want string }{
		{describedBox, "Box: {absentWithout: [Colour]}", `BoxDescription has no single value named "Colour"`},
		{describedBox, "Box: {findByToken: DescribeBox}", "findByToken is for a kind whose id AWS picks"},
		{zoneWithToken, "Zone: {findByToken: {operation: GetZone, resource: Zone}}", "lists no resources with their tokens"},
		{zoneWithToken, "Zone: {read: ListZones, absentWithout: [Id]}", "holds its one resource in a struct"},
	} {
		_, err := resolvetest.Resolve(toys.Sketch(c.model), "kinds: {"+c.kinds+"}")
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.kinds, err, c.want)
		}
	}
}
