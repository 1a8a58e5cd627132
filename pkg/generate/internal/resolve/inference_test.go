package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// account says, a fact a line, what was inferred for a service's first kind.
func account(service *resolve.Service) string {
	kind := service.Kinds[0]
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, finding := range service.Findings(kind) {
		if add("%s: %s", finding.Topic, finding.Result); finding.Gap {
			add("gap: %s", finding.Topic)
		}
	}
	bindings := []*bind.Binding{kind.Create, kind.Find, kind.Read, kind.Delete}
	for _, update := range kind.Updates {
		bindings = append(bindings, update.Read, update.Write, update.Delete, update.Add, update.Remove)
		add("always: %v", update.Always)
	}
	if kind.TokenSearch != nil {
		bindings = append(bindings, kind.TokenSearch.List)
	}
	if kind.Tagging != nil {
		bindings = append(bindings, kind.Tagging.Add, kind.Tagging.Remove, kind.Tagging.Read)
	}
	for _, binding := range slices.DeleteFunc(bindings, func(binding *bind.Binding) bool { return binding == nil }) {
		add("%s misses with %v", binding.Operation.Name, binding.NotFound)
		for _, m := range binding.Inputs {
			add("%s sends %s=%s%s", binding.Operation.Name, m.SDK, m.Place.Path(), strings.Join(m.Place.Texts, ","))
			if m.Place.Prefix != "" {
				add("%s trims %s", binding.Operation.Name, m.Place.Prefix)
			}
		}
		for _, m := range binding.Outputs {
			add("%s fills %s=%s", binding.Operation.Name, m.Place.Path(), m.SDK)
		}
		for _, c := range binding.Conditions {
			add("%s picks %s=%s", binding.Operation.Name, c.SDK, c.Place.Path())
		}
		for _, f := range binding.Filters {
			add("%s filters %s=%s", binding.Operation.Name, f.Name, f.Place.Path())
		}
	}
	for _, policy := range kind.Policies {
		for flag, set := range map[string]bool{"immutable": policy.Immutable, "required": policy.Required, "secret": policy.Field.Type.IsSecret(),
			"ordered": policy.Ordered, "sensitive": policy.Sensitive, policy.Compare: policy.Compare != ""} {
			if set {
				add("%s: %s", flag, policy.Path)
			}
		}
	}
	if states := kind.Lifecycle; states != nil {
		add("failed %v, deleting %v, gone %v", states.Failed, states.Deleting, states.Gone)
	}
	for _, reference := range kind.References {
		add("%s: %s/%s %s", reference.Path, reference.Service, reference.Kind, reference.From)
	}
	add("spec: %v", kind.Spec.Names())
	if snapshot := kind.Delete.FinalSnapshot; snapshot != nil {
		add("final snapshot: %s", snapshot.Identifier.Path())
	}
	add("incarnation: [%s]", kind.Incarnation)
	add("status: %v", kind.Status.Names())
	return strings.ReplaceAll(strings.Join(lines, "\n"), "status.ackResourceMetadata.", "")
}

const (
	boxByID = `
		GetBox(BoxId*) -> BoxId Name BoxArn ! NotFoundException
		DeleteBox(BoxId*)`
	tagByARN = `
		TagResource(ResourceArn* Tags*:map)
		UntagResource(ResourceArn* TagKeys*:[])
		ListTagsForResource(ResourceArn*) -> Tags:map`
)

// Each fact must be a line of the account of the model's first kind, or must not if it starts with "not".
func TestInferenceRules(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"an id under three names": {`
			CreateToyBox(ShelfId* Name) -> Id
			GetToyBox(ShelfId* BoxId*) -> ToyBoxId ToyBoxName ! NotFoundException
			DeleteToyBox(ShelfId* ToyBoxId*)`, `
			identity: spec.shelfID, status.toyBoxID
			CreateToyBox fills status.toyBoxID=Id
			GetToyBox sends BoxId=status.toyBoxID
			GetToyBox fills spec.name=ToyBoxName`},
		"a field under the noun's last word": {`
			CreateToyBox(Name* BoxColour)
			GetToyBox(Name*) -> Name Colour ! NotFoundException
			DeleteToyBox(Name*)`, `
			GetToyBox fills spec.boxColour=Colour`},
		"a create that refuses its own token needs a search": {`
			Box{BoxId Name Tags:map}
			CreateBox(Name* CallerReference* Tags:map) -> BoxId ! BoxAlreadyExists
			ListBoxes() -> Boxes:[]Box` + boxByID + tagByARN, `
			ListBoxes picks Tags=owner`},
		"and shows the gap where there is only a name to search for": {`
			Box{BoxId Name}
			CreateBox(Name* CallerReference*) -> BoxId ! BoxAlreadyExists
			ListBoxes() -> Boxes:[]Box` + boxByID, `
			gap: find`},
		"unless the docs say that it answers a repeat": {`
			CreateBox(CallerReference*"A repeat returns the existing box.") -> BoxId ! BoxAlreadyExists` + boxByID, `
			not gap: find`},
		"operations named for the kind tag it first": {`
			CreateBox(Name* Tags:map) -> BoxId
			AddTagsToBox(BoxId* Tags*:map)
			RemoveTagsFromBox(BoxId* TagKeys*:[])
			ListTagsForBox(BoxId*) -> Tags:map` + boxByID + tagByARN, `
			tags: AddTagsToBox, RemoveTagsFromBox, ListTagsForBox`},
		"an error whose code is another's name": {`
			CreateBox(Name*)
			GetBox(Name*) -> Name ! BoxNotFoundError=ResourceNotFound
			DeleteBox(Name*) ! ResourceNotFound`, `
			not-found: BoxNotFoundError, ResourceNotFound`},
		"a domain's name": {`
			CreateBox(Name*"The domain. The trailing dot is optional.") -> BoxId` + boxByID, `
			dnsName: spec.name`},
		"a final snapshot is named for the resource, and not for where it is": {`
			CreateBox(BoxName* ShelfName)
			GetBox(BoxName* ShelfName) -> BoxName ShelfName ! NotFoundException
			DeleteBox(BoxName* ShelfName FinalSnapshotName)`, `
			identity: spec.name, spec.shelfName
			final snapshot: spec.name`},
		"the docs say what a loose key takes": {`
			CreateBox(Name*) -> Id Arn
			GetBox(Identifier*"The Amazon Resource Name of the box.") -> Name Arn Id ! NotFoundException
			DeleteBox(Identifier*"This must be an ARN.")`, `
			identity: arn`},
		"the pattern says that a key is an ARN": {`
			CreateBox() -> Id Arn
			GetBox(Identifier*@"Identifier of the box.") -> Arn Id ! NotFoundException
			DeleteBox(Identifier*@"Identifier of the box.")`, `
			identity: arn`},
		"an error whose code names the kind": {`
			Box{BoxName}
			CreateBox(BoxName*)
			DescribeBoxes(BoxNames:[] NextToken) -> Boxes:[]Box NextToken ! CrateNotFoundException=BoxNotFound
			DeleteBox(BoxName*)`, `
			not-found: CrateNotFoundException, no match in the list
			DescribeBoxes sends BoxNames=spec.name`},
		"a list is searched where a missing key may give any error": {`
			Box{BoxName}
			CreateBox(BoxName*)
			DescribeBoxes(BoxName NextToken) -> Boxes:[]Box NextToken ! ValidationError
			DeleteBox(BoxName*)`, `
			not DescribeBoxes sends BoxName=spec.name
			DescribeBoxes picks BoxName=spec.name`},
		"an optional member says where it is": {`
			Box{BoxName Status"The values are ACTIVE, DRAINING and INACTIVE."}
			Failure{Arn}
			CreateBox(BoxName Shelf Description) -> Box:Box
			DescribeBoxes(Boxes:[] Shelf Include:[]TAGS|SETTINGS) -> Boxes:[]Box Failures:[]Failure ! ClientException
			DeleteBox(Box*"The name of the box." Shelf Description Force:bool) # The box transitions to the INACTIVE state.`, `
			identity: spec.name, spec.shelf
			required: spec.name
			not required: spec.shelf
			DescribeBoxes sends Boxes=spec.name
			DescribeBoxes sends Include=constantTAGS,SETTINGS
			DeleteBox sends Shelf=spec.shelf
			DeleteBox sends Force=forceDelete
			failed [], deleting [], gone [INACTIVE]`},
		"a name within a struct": {`
			BoxInput{Name* Color Size:int}
			Box{Name Color Size:int}
			CreateBox(BoxInput*:BoxInput)
			GetBox(Name*) -> Box:Box ! EntityNotFoundException
			UpdateBox(Name* BoxInput*:BoxInput)
			DeleteBox(BoxName*)`, `
			identity: spec.boxInput.name
			DeleteBox sends BoxName=spec.boxInput.name
			GetBox fills spec.boxInput=.
			update: UpdateBox`},
		"a lock beside the resource": {`
			Box{Id Color Size:int}
			CreateBox(Color Size:int) -> Box:Box ETag
			GetBox(Id*) -> Box:Box ETag ! NoSuchBox
			UpdateBox(Id* IfMatch Color Size:int)
			DeleteBox(Id* IfMatch*)`, `
			identity: status.id
			GetBox fills status.eTag=ETag
			DeleteBox sends IfMatch=status.eTag
			UpdateBox sends IfMatch=status.eTag
			always: [spec.color spec.size]`},
		"a flat reply with a struct that is named like the resource": {`
			BoxDetails{Color}
			CreateBox(Name* BoxDetails:BoxDetails) -> BoxId
			GetBox(BoxId*) -> BoxId Name BoxDetails:BoxDetails ! NotFoundException
			DeleteBox(BoxId*)`, `
			status: [boxID]`},
		"one of several optional keys, and a name that only addresses": {`
			CreateBox(BoxName* Color) -> BoxId
			GetBox(BoxId BoxName) -> BoxId BoxName Color ! NotFoundException
			UpdateBox(BoxId BoxName Color)
			DeleteBox(BoxId BoxName)`, `
			identity: status.boxID
			not DeleteBox sends BoxName=spec.name
			immutable: spec.name
			not immutable: spec.color`},
		"a list where no error means absent": {`
			BoxSummary{BoxName}
			CreateBox(BoxName*) ! LimitExceeded
			DescribeBox(BoxName*) -> BoxName
			ListBoxes(NextToken) -> Boxes:[]BoxSummary NextToken ! ResourceNotFound
			DeleteBox(BoxName*)`, `
			read: ListBoxes
			ListBoxes picks BoxName=spec.name`},
		"a list is asked for all of the parent's": {`
			Box{Id}
			CreateBox(ShelfId) -> Box:Box
			DescribeBoxes(ShelfId Include:ALL|ACTIVE) -> Boxes:[]Box ! NotFoundException
			DeleteBox(BoxId*)`, `
			identity: status.id, spec.shelfID
			DescribeBoxes sends ShelfId=spec.shelfID
			DescribeBoxes sends Include=constantALL`},
		"a missing parent, and not another thing": {`
			CreateBox(ShelfName* Name*)
			GetBox(ShelfName* Name*) -> Name ! TOYNonexistentItemException ShelfNotFound KeyNotFound
			DeleteBox(ShelfName* Name*)`, `
			not-found: TOYNonexistentItemException, ShelfNotFound`},
		"no key is sent where no errors are modelled": {`
			Filter{Name Values:[]}
			Box{BoxId}
			CreateBox() -> Box:Box
			DescribeBoxes(BoxIds:[] Filters:[]Filter) -> Boxes:[]Box
			DeleteBoxes(BoxIds*:[])`, `
			not DescribeBoxes sends BoxIds=status.boxID
			DescribeBoxes picks BoxId=status.boxID
			DeleteBoxes sends BoxIds=status.boxID`},
		"no filter by tag unless the docs offer one": {`
			Tag{Key Value}
			Filter{Name Values:[]}
			Box{BoxId Tags:[]Tag}
			CreateBox(Tags:[]Tag) -> Box:Box
			DescribeBoxes(Filters:[]Filter"The filters are: color.") -> Boxes:[]Box
			CreateTags(Resources*:[] Tags*:[]Tag)
			DeleteTags(Resources*:[] Tags:[]Tag)
			DeleteBox(BoxId*)`, `
			CreateTags sends Resources=status.boxID
			DescribeBoxes picks Tags=owner
			not DescribeBoxes filters tag:services.k8s.aws:owner=owner`},
		"an idempotent create goes by name": {`
			BoxSummary{Name BoxArn}
			CreateBox(Name* Definition*? Password?) -> BoxArn # This operation is idempotent.
			DescribeBox(BoxArn*) -> Name BoxArn Definition? Password? ActivationCode ! BoxDoesNotExist
			ListBoxes() -> Boxes:[]BoxSummary
			DeleteBox(BoxArn*)`, `
			identity: spec.name
			ListBoxes picks Name=spec.name
			DeleteBox sends BoxArn=arn
			not secret: spec.definition
			secret: spec.password
			status: []`},
		"put and deregister": {`
			PutBox(Name* Color)
			GetBox(Name*) -> Name Color ! NotFoundException
			DeregisterBox(Name*)`, `
			create: PutBox
			update: PutBox
			delete: DeregisterBox`},
		"tags go to its own ARN": {`
			CreateBox(ResourceArn* Tags:map CallerReference*) -> BoxId` + boxByID + tagByARN, `
			TagResource sends ResourceArn=arn
			CreateBox sends CallerReference=token
			tags: TagResource, UntagResource, ListTagsForResource`},
		"tags by type and id, in one operation": {`
			Tag{Key Value}
			TagSet{Tags:[]Tag}
			CreateBox(Name) -> BoxId
			ChangeTagsForResource(ResourceType*:box|bin ResourceId*"The ID." AddTags:[]Tag RemoveTagKeys:[])
			ListTagsForResource(ResourceType*:box|bin ResourceId*"The ID.") -> ResourceTagSet:TagSet` + boxByID, `
			ChangeTagsForResource sends ResourceType=constantbox
			ChangeTagsForResource sends ResourceId=status.boxID
			ChangeTagsForResource sends AddTags=tags
			ChangeTagsForResource sends RemoveTagKeys=tagKeys
			ListTagsForResource fills tags=ResourceTagSet.Tags`},
		"a reference to such an id is compared without its type": {`
			Tag{Key Value}
			CreateBox(Name ShelfId) -> BoxId
			GetBox(BoxId*) -> BoxId Name ShelfId ! NotFoundException
			DeleteBox(BoxId*)
			CreateShelf(Name) -> ShelfId
			GetShelf(ShelfId*) -> ShelfId Name ! NotFoundException
			DeleteShelf(ShelfId*)
			ChangeTagsForResource(ResourceType*:shelf|bin ResourceId*"The ID." AddTags:[]Tag RemoveTagKeys:[])
			ListTagsForResource(ResourceType*:shelf|bin ResourceId*"The ID.") -> Tags:[]Tag`, `
			id: spec.shelfID`},
		"tags with no ARN are a gap": {`
			CreateBox(Name* Tags:map)
			GetBox(Name*) -> Name ! NotFoundException
			DeleteBox(Name*)` + tagByARN, `
			gap: tags
			immutable: spec.tags`},
		"an ARN in metadata": {`
			Metadata{Arn}
			CreateBox(Name* Tags:map)
			GetBox(Name*) -> Name Metadata:Metadata ! NotFoundException
			DeleteBox(Name*)` + tagByARN, `
			GetBox fills arn=Metadata.Arn
			not gap: tags`},
		"an update of part of a struct, and none of a child": {`
			BoxConfig{Color Shape}
			CreateBox(BoxConfig*:BoxConfig Description) -> BoxId
			UpdateBox(BoxId* Color)
			UpdateBoxLid(BoxId* Description)` + boxByID, `
			UpdateBox sends Color=spec.boxConfig.color
			immutable: spec.boxConfig.shape
			immutable: spec.description`},
		"an association that has ended is gone": {`
			CreateBoxAssociation(BoxId*) -> AssociationId
			GetBoxAssociation(AssociationId*) -> Status:valid|x AssociationState:associating|associated|create-failed|deregistering|disassociated ! NotFoundException
			DeleteBoxAssociation(AssociationId*)`, `
			ready states: status.associationState: associated
			failed [create-failed], deleting [deregistering], gone [disassociated]`},
		"a state that is reported on request is not waited for": {`
			CreateBox(Name*)
			GetBox(Name* IncludeStatusDetails:bool) -> Status:QUEUED|SUCCESS ! NotFoundException
			DeleteBox(Name*)`, `
			ready states: none`},
		"only what the read reports tells one box from the next": {`
			CreateBox(Name*) -> BoxId CreatedAt
			GetBox(Name*) -> CreatedAt ! NotFoundException
			DeleteBox(Name*)`, `
			incarnation: [status.createdAt]`},
		"a read is asked for what it would hide": {`
			Box{BoxId}
			CreateBox() -> BoxId
			DescribeBoxes(BoxIds:[] IncludeDisabled:bool IncludeShared:bool) -> Boxes:[]Box ! NotFoundException
			DeleteBox(BoxId*)`, `
			DescribeBoxes sends IncludeDisabled=constanttrue
			not DescribeBoxes sends IncludeShared=constanttrue`},
		"an update that only adds a version is none": {`
			CreateBox(Name* Content)
			GetBox(Name*) -> Content ! NotFoundException
			UpdateBox(Name* Content)
			UpdateBoxDefaultVersion(Name* Version*)
			DeleteBox(Name*)`, `
			immutable: spec.content
			gap: update`},
		"a sensitive value is a secret, though it is read back": {`
			CreateBox(Name* Value? Definition?)
			GetBox(Name*) -> Value? Definition? ! NotFoundException
			DeleteBox(Name*)`, `
			secret: spec.value
			not secret: spec.definition`},
		"what is deregistered is gone": {`
			RegisterBox(Name*)
			GetBox(Name*) -> State:REGISTERED|DEREGISTERED ! NotFoundException
			DeregisterBox(Name*)`, `
			failed [], deleting [], gone [DEREGISTERED]`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

func wantFacts(t *testing.T, service *model.Service, facts string) {
	t.Helper()
	resolved, err := resolvetest.Resolve(service, "")
	if err != nil || resolved.Kinds[0].ObserveOnly != "" {
		t.Fatal(err, resolved.Skipped)
	}
	got := account(resolved)
	for line := range strings.Lines(strings.TrimSpace(facts)) {
		if fact, denied := strings.CutPrefix(strings.TrimSpace(line), "not "); slices.Contains(strings.Split(got, "\n"), fact) == denied {
			t.Errorf("want %q of\n%s", strings.TrimSpace(line), got)
		}
	}
}

func TestUnsafeGuessWritesNothing(t *testing.T) {
	for reason, text := range map[string]string{
		"may answer with a resource that exists already": `
			CreateBox(Color) -> BoxId # An identical request returns the existing box.` + boxByID,
		"exists already, and there is no list": `
			Box{BoxId Color}
			CreateBox(ShelfId* Color Tags:map) -> BoxId # It is idempotent: boxes with the same settings are one.
			ListBoxes(ShelfId*) -> Boxes:[]Box` + boxByID + tagByARN,
		"may replace a resource that someone else made": `
			CreateBox(Target ClientToken) -> BoxId # If the target has a box, you replace the previous one.` + boxByID,
		"no value within it can come from a Secret": `
			Lock{Password Inner:Lock}
			CreateBox(Lock:Lock) -> BoxId` + boxByID,
		"does not return status.boxID": `
			CreateBox(Color)` + boxByID,
		"DeleteCrate deletes may still be read": `
			CreateCrate(Name*)
			GetCrate(Name*) -> Name DeleteDateTime ! NotFoundException
			DeleteCrate(Name*)`,
		"DeleteJob deletes may still be read": `
			CreateJob(Name*)
			GetJob(Name*) -> Name ! NotFoundException
			DeleteJob(Name*) # Cancels the creation of a job.`,
		"DeleteBox deletes may still be read": `
			CreateBox(Color) -> BoxId
			GetBox(BoxId*) -> BoxId Deleted:bool ! NotFoundException
			DeleteBox(BoxId*) # Soft deletes a box.`,
		"no value is known to mean ready": `
			CreateBox(Color) -> BoxId
			GetBox(BoxId*) -> State:SHINY|DELETED ! NotFoundException
			DeleteBox(BoxId*)`,
		"takes VersionId, which nothing supplies": `
			CreateContent(ShelfName*) -> VersionId
			GetContent(ShelfName* VersionId) -> Size:int ! NotFoundException
			DeleteContent(ShelfName* VersionId)`,
		"needs ChangeToken, which another call must supply": `
			CreateBox(ChangeToken*) -> BoxId
			GetBox(BoxId*) -> BoxId ! NotFoundException
			DeleteBox(BoxId* ChangeToken*)`,
		"lists several for one spec.shelfID": `
			Box{BoxId}
			CreateBox(ShelfId*)
			ListBoxes(ShelfId*) -> Boxes:[]Box ! NotFoundException
			DeleteBox(ShelfId*)`,
		"the pages of ListBoxes cannot be followed": `
			Box{BoxId}
			CreateBox() -> BoxId
			ListBoxes(Offset:int) -> Boxes:[]Box
			DeleteBox(BoxId*)`,
		"may list only some unless it is given Sizes": `
			Box{BoxId}
			CreateBox() -> BoxId
			ListBoxes(Sizes:[]BIG|SMALL"The default is BIG.") -> Boxes:[]Box
			DeleteBox(BoxId*)`,
		"spec.account may be left out": `
			Permission{Principal Account}
			CreatePermission(Principal* Account)
			ListPermissions() -> Permissions:[]Permission
			DeletePermission(Principal* Account)`,
		"it is a setting of another resource": `
			PutLogging(ShelfName* Level)
			GetLogging(ShelfName*) -> Level ! NotFoundException
			DeleteLogging(ShelfName*)`,
		"makes up BoxId": `
			PutBox(BoxId Color) -> BoxId` + boxByID,
		"no error of GetCrate is known": `
			CreateCrate(Name*)
			GetCrate(Name*) -> Name
			DescribeJob(Name*) ! NotFoundException
			DeleteCrate(Name*)`,
		"no error of GetBox is known": `
			CreateBox(Name*) ! LimitExceeded
			GetBox(Name*) -> Name
			GetBin(Name*) ! ResourceNotFound
			GetBag(Name*) ! ResourceNotFound
			DeleteBox(Name*)`,
	} {
		t.Run(reason, func(t *testing.T) {
			service := toys.Sketch(text)
			resolved, _ := resolvetest.Resolve(service, "")
			var noun, why string
			if len(resolved.Kinds) > 0 {
				noun, why = resolved.Kinds[0].Noun, resolved.Kinds[0].ObserveOnly
			} else {
				noun, why = resolved.Skipped[0].Noun, resolved.Skipped[0].Reason
				if _, err := resolvetest.Resolve(service, resolved.Skipped[0].Config); err != nil {
					t.Errorf("%v, with\n%s", err, resolved.Skipped[0].Config)
				}
			}
			if !strings.Contains(why, reason) {
				t.Fatalf("%s is only observed, or left out, because %q", noun, why)
			}
			// Where listing the kind is enough to bring it in, the reason stays in sight.
			listed, err := resolvetest.Resolve(service, "{infer: true, kinds: {"+noun+": {doc: A thing.}}}")
			if err == nil && listed.Kinds[0].ObserveOnly != "" {
				t.Error("listing the kind does not confirm it")
			}
			if err == nil && !slices.ContainsFunc(listed.Findings(listed.Kinds[0]), func(finding resolve.Finding) bool {
				return finding.Topic == resolve.TopicDoubt && strings.Contains(finding.Result, reason)
			}) {
				t.Errorf("the doubt is missing from\n%s", account(listed))
			}
		})
	}
}
