package resolve_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const deleteBox = `
	DeleteBox(BoxName*)`

func TestFurtherWritesAreFound(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"an object whose write takes its values": {`
			Lid{Hinge Catch Opened}
			CreateBox(BoxName* Lid:Lid)
			PutBoxLid(BoxName* Hinge Catch)
			GetBox(BoxName*) -> Lid:Lid ! NotFoundException` + deleteBox, `
			PutBoxLid sends Hinge=spec.lid.hinge
			immutable: spec.lid.opened
			not immutable: spec.lid`},
		"a write for one value, and a gap for another's": {`
			BoxConfig{Comment Tier}
			CreateBox(BoxName* BoxConfig:BoxConfig)
			UpdateBoxComment(BoxName* Comment)
			UpdateBoxTier(BoxName* Tier)
			GetBox(BoxName*) -> BoxConfig:BoxConfig ! NotFoundException` + deleteBox, `
			UpdateBoxComment sends Comment=spec.boxConfig.comment
			immutable: spec.boxConfig.tier
			gap: immutable`},
		"an object that the create lacks": {`
			Guard{Overwriting}
			CreateBox(BoxName*)
			UpdateBoxProtection(BoxName* Overwriting)
			GetBox(BoxName*) -> BoxName BoxProtection:Guard ! NotFoundException` + deleteBox, `
			UpdateBoxProtection sends Overwriting=spec.boxProtection.overwriting`},
		"a write for several resources at once": {`
			Pair{BoxName Size:int}
			CreateBox(BoxName* Size:int)
			SetBoxSizes(Sizes*:[]Pair)` + boxByName, `
			SetBoxSizes sends Sizes[0].BoxName=spec.name
			SetBoxSizes sends Sizes[0].Size=spec.size`},
		"a switch that only the state reports": {`
			CreateBox(BoxName* Color)
			UpdateBox(BoxName* Color Enabled*:bool)
			GetBox(BoxName*) -> Color Status:CREATING|ACTIVE|PAUSED ! NotFoundException` + deleteBox, `
			GetBox fills spec.enabled=Status
			always: [spec.color spec.enabled]`},
		"a name by another word": {`
			CreateBox(BoxName* Color)
			PutBoxColor(BoxIdentifier*"Its name or ARN." Color*)` + boxByName, `
			PutBoxColor sends BoxIdentifier=spec.name`},
		"a setting that is not set gives the general error": {`
			CreateBox(BoxName*)
			PutBoxPolicy(BoxName* Policy*)
			GetBoxPolicy(BoxName*) -> Policy ! NotFoundException` + boxByName, `
			GetBoxPolicy misses with [NotFoundException]`},
		"tags that are named for the kind": {`
			CreateBox(BoxName* BoxTags:map)` + boxByName + tagByARN, `
			CreateBox sends BoxTags=tags`},
		"a list that is read as identifiers": {`
			Strap{StrapIdentifier}
			CreateBox(BoxName* StrapIds:[])
			GetBox(BoxName*) -> Straps:[]Strap ! NotFoundException` + deleteBox, `
			GetBox fills spec.strapIDs=Straps[].StrapIdentifier`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

func TestNothingIsWrongInSilence(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"a write that may reset what it is never sent": {`
			CreateBox(BoxName* Color)
			UpdateBox(BoxName* Color Lining ForceRepaint:bool)` + boxByName, `
			gap: not sent`},
		"unless it is known not to": {`
			CreateBox(BoxName* Color)
			UpdateBox(BoxName* Color Lining) # What you don't specify remains as it is.` + boxByName, `
			not gap: not sent`},
		"the write of a child that is named after its parent": {`
			CreateBox(BoxName*)
			CreateBoxColor(BoxName* Color*)
			UpdateBoxColor(BoxName* Color*)` + boxByName, `
			update: none`},
		"the id of a version is no setting": {`
			CreateBox(BoxName*)
			UpdateBox(BoxName* VersionId)
			GetBox(BoxName*) -> VersionId ! NotFoundException` + deleteBox, `
			spec: [name]`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

func TestAMapWithAPasswordStaysOutOfStatus(t *testing.T) {
	service := toys.Sketch(`
		BoxInput{Name Color Properties:map}
		CreateBox(BoxInput*:BoxInput)
		GetBox(Name*) -> Name Color Properties:map ! NotFoundException
		DeleteBox(Name*)`)
	keys := []string{"HOST", "PASSWORD"}
	service.Shapes["BoxInput"].Member("Properties").Shape.Keys = keys
	service.Operations["GetBox"].Output.Member("Properties").Shape.Keys = keys
	wantFacts(t, service, `
		sensitive: spec.boxInput.properties
		status: [color name]`)
}

// The rules go by what AWS publishes for a package, so this model borrows a real package's name.
func TestWhatCloudFormationCanChangeIsAGap(t *testing.T) {
	service := toys.Sketch(`
		CreateWorkGroup(Name* Description Tags:map)
		GetWorkGroup(Name*) -> Name Description ! NotFoundException
		DeleteWorkGroup(Name*)` + tagByARN)
	service.Package = "athena"
	wantFacts(t, service, `
		immutable: spec.description
		gap: immutable
		TagResource sends ResourceArn=arn`)
}
