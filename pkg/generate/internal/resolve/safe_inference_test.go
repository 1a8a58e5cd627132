package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

const boxByName = `
	GetBox(BoxName*) -> BoxName BoxArn Color Size:int Straps:[] ! NotFoundException
	DeleteBox(BoxName*)`

func TestWritesAreInferredSafely(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"an update that may reset carries every field": {`
			CreateBox(BoxName* Color Size:int)
			UpdateBox(BoxName* Color Size:int)` + boxByName, `
			always: [spec.color spec.size]`},
		"an update is partial where its docs say so": {`
			CreateBox(BoxName* Color Size:int)
			UpdateBox(BoxName* Color Size:int) # What you don't specify remains as it is.` + boxByName, `
			always: []`},
		"a put that is told to overwrite, but not when it creates": {`
			PutBox(BoxName* Color Overwrite:bool)` + boxByName, `
			PutBox sends Overwrite=constanttrue
			spec: [color name]`},
		"a write by ARN, of a target": {`
			CreateBox(BoxName* Size:int)
			UpdateCapacity(BoxArn TargetSize*:int)` + boxByName, `
			UpdateCapacity sends BoxArn=arn
			UpdateCapacity sends TargetSize=spec.size`},
		"AWS's value is not sent back where it may clash": {`
			CreateBox(BoxName* Color Size:int)
			UpdateBox(BoxName* Color Size:int"Do not set this if you set a color.")` + boxByName, `
			always: [spec.color]
			UpdateBox sends Size=desired.size`},
		"to associate is no way to replace a list": {`
			CreateBox(BoxName* Straps:[])
			AssociateStraps(BoxName* Straps*:[])` + boxByName, `
			immutable: spec.straps`},
		"another thing's key is no setting": {`
			CreateBox(BoxName*)
			UpdateSide(BoxName* SideName*)
			GetSide(BoxName* SideName*) -> SideName` + boxByName, `
			spec: [name]`},
		"a write that can rename": {`
			CreateBox(BoxName* Color)
			UpdateBox(CurrentBoxName* Color)` + boxByName, `
			UpdateBox sends CurrentBoxName=spec.name`},
		"a child's write is not the parent's": {`
			CreateBox(BoxName* Color)
			CreateLid(BoxName*)
			UpdateLid(BoxName* Color)` + boxByName, `
			immutable: spec.color`},
		"a setting that only a later write takes": {`
			CreateBox(BoxName*)
			PutCapacity(BoxName* Size*:int)
			DeleteCapacity(BoxName*)` + boxByName, `
			PutCapacity sends Size=spec.size
			DeleteCapacity sends BoxName=spec.name
			GetBox fills spec.size=Size
			GetBox fills status.size=Size`},
		"a state is no setting": {`
			CreateBox(BoxName*)
			SetBoxState(BoxName* StateValue*)
			GetBox(BoxName*) -> StateValue ! NotFoundException
			DeleteBox(BoxName*)`, `
			spec: [name]
			gap: not called`},
		"a setting with a read of its own": {`
			CreateBox(BoxName*)
			PutBoxPolicy(BoxName* Policy*"A policy document.")
			GetBoxPolicy(BoxName*) -> Policy ! NotFoundException NoSuchPolicy` + boxByName, `
			GetBoxPolicy fills spec.policy=Policy
			policy: spec.policy`},
		"a list that is attached and detached": {`
			CreateBox(BoxName* Straps:[])
			AttachStraps(BoxName* Straps*:[])
			DetachStraps(BoxName* Straps*:[])` + boxByName, `
			AttachStraps sends Straps=spec.straps
			DetachStraps sends Straps=spec.straps`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

func TestFieldsAreInferredAsPeopleMeanThem(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"references to other services": {`
			Placement{SubnetIds:[]}
			CreateBox(BoxName* TaskRoleArn KmsKeyId"Its id or ARN." VpcSecurityGroupIds:[] Placement:Placement LabelId)` + boxByName, `
			spec.taskRoleRef: iam/Role arn
			spec.kmsKeyRef: kms/Key arn
			spec.vpcSecurityGroupRefs: ec2/SecurityGroup status.id
			spec.placement.subnetRefs: ec2/Subnet status.subnetID
			key: spec.kmsKeyID
			spec: [kmsKeyID kmsKeyRef labelID name placement taskRoleARN taskRoleRef vpcSecurityGroupIDs vpcSecurityGroupRefs]`},
		"a reference to a kind of its own service": {`
			CreateBox(BoxName* SourceShelfName)
			CreateShelf(ShelfName*)
			GetShelf(ShelfName*) -> ShelfName ! NotFoundException
			DeleteShelf(ShelfName*)` + boxByName, `
			spec.sourceShelfRef: toys/Shelf spec.name`},
		"documents and sequences": {`
			CreateBox(BoxName* Layout"It is in JSON." LayoutName"Of the JSON document." Command:[] Lids:[]"They close in the order listed." Straps:[]"Used in order to lift it.")` + boxByName, `
			json: spec.layout
			not json: spec.layoutName
			ordered: spec.command
			ordered: spec.lids
			not ordered: spec.straps`},
		"states that only the docs name": {`
			CreateBox(Name*)
			GetBox(Name*) -> Status"For example, Available or Creating." ! NotFoundException
			DeleteBox(Name*)`, `
			ready states: status.status: active, available`},
		"a role is not taken by its id, nor a policy by reference": {`
			CreateBox(BoxName* ServiceRole Policy DataTableName)` + boxByName, `
			spec.serviceRoleRef: iam/Role arn
			spec: [dataTableName name policy serviceRole serviceRoleRef]`},
		"a resource that is only known to be stopped": {`
			CreateBox(Name*)
			GetBox(Name*) -> Status:PUBLISHING|STOPPED|MISCONFIGURED ! NotFoundException
			DeleteBox(Name*)`, `
			ready states: status.status: STOPPED, PUBLISHING
			gap: ready states
			failed [MISCONFIGURED], deleting [], gone []`},
		"a state with no known value is a gap": {`
			CreateBox(Name*)
			GetBox(Name*) -> Status ! NotFoundException
			DeleteBox(Name*)`, `
			gap: ready states`},
		"of two ARNs, the one that is named for the kind": {`
			CreateBox(Name* Tags:map)
			GetBox(Name*) -> Arn BoxArn ! NotFoundException
			DeleteBox(Name*)` + tagByARN, `
			GetBox fills arn=BoxArn`},
		"an id loses its type where the type is sent beside it": {`
			CreateBox(Name) -> BoxId
			ChangeTagsForResource(ResourceType*:box|bin ResourceId*"The ID." AddTags:map RemoveTagKeys:[])
			ListTagsForResource(ResourceType*:box|bin ResourceId*"The ID.") -> Tags:map` + boxByID, `
			ChangeTagsForResource trims /box/`},
		"a final snapshot is a way back": {`
			CreateBox(Name*)
			GetBox(Name*) -> Name ! NotFoundException
			DeleteBox(Name* FinalSnapshotName)`, `
			data: recoverable: deleting the object deletes it, leaving a final snapshot or a recovery window; if the resource vanishes, the object is Lost`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

func TestALargeImmutableFieldGetsNoReference(t *testing.T) {
	for layers, want := range map[int]string{2: "", 20: "not "} {
		model := "CreateBox(BoxName* Wrap:Layer0)" + boxByName
		for i := range layers {
			model += fmt.Sprintf("\nLayer%d{RoleArn Inner:Layer%d}", i, i+1)
		}
		wantFacts(t, toys.Sketch(model), want+"spec.wrap.roleRef: iam/Role arn")
	}
}

func TestAResourceIsFoundAfterALostReply(t *testing.T) {
	for name, c := range map[string]struct{ model, facts string }{
		"by its tag, under its parent": {`
			BoxSummary{BoxId BoxArn}
			CreateBox(ShelfId* Tags:map) -> BoxId
			ListBoxes(ShelfId NextToken) -> Boxes:[]BoxSummary NextToken` + boxByID + tagByARN, `
			ListBoxes sends ShelfId=spec.shelfID
			not gap: find`},
		"by its name": {`
			BoxSummary{BoxId Name}
			CreateBox(Name*) -> BoxId
			ListBoxes(NextToken) -> Boxes:[]BoxSummary NextToken` + boxByID, `
			ListBoxes picks Name=spec.name`},
		"by nothing, which is a gap": {`
			BoxSummary{BoxId Name}
			CreateBox(Name) -> BoxId
			ListBoxes(NextToken) -> Boxes:[]BoxSummary NextToken` + boxByID, `
			gap: find`},
	} {
		t.Run(name, func(t *testing.T) { wantFacts(t, toys.Sketch(c.model), c.facts) })
	}
}

// The rules go by what AWS publishes for a package, so these models borrow real packages' names.
func TestPublishedFactsAreUsed(t *testing.T) {
	for pkg, c := range map[string]struct{ model, facts string }{
		"cloudwatchlogs": {`
			CreateLogGroup(LogGroupName* Tags:map)
			GetLogGroup(LogGroupName*) -> LogGroupName ! NotFoundException
			DeleteLogGroup(LogGroupName*)` + tagByARN, `
			TagResource sends ResourceArn=arn
			data: unrecoverable: deleting the object waits for force-delete; if the resource vanishes, the object is Lost`},
		"cloudwatch": {`
			MetricAlarm{AlarmName AlarmArn Threshold:int KmsKeyId}
			PutMetricAlarm(AlarmName* Threshold:int KmsKeyId)
			DescribeAlarms(AlarmNames:[] AlarmTypes:[]CompositeAlarm|MetricAlarm) -> MetricAlarms:[]MetricAlarm
			DeleteAlarms(AlarmNames*:[]) ! ResourceNotFound`, `
			identity: spec.name
			DescribeAlarms sends AlarmTypes=constantMetricAlarm`},
		"memorydb": {`
			CreateSubnetGroup(Name* Description SubnetIds:[])
			GetSubnetGroup(Name*) -> Description SubnetIds:[] ! NotFoundException
			UpdateSubnetGroup(Name* Description SubnetIds:[])
			DeleteSubnetGroup(Name*)`, `
			data: none: deleting the object deletes it; if the resource vanishes, it is made again
			protects: spec.subnetIDs`},
	} {
		t.Run(pkg, func(t *testing.T) {
			service := toys.Sketch(c.model)
			service.Package = pkg
			wantFacts(t, service, c.facts)
		})
	}
}

func TestTheReferenceShowsWhatIsLacking(t *testing.T) {
	service := toys.Sketch(`
		CreateHostedZone(Name* Color)
		GetHostedZone(Name*) -> Name Colors:[] ! NotFoundException
		UpdateHostedZoneColor(Name* Shade*)
		DeleteHostedZone(Name*)`)
	service.Package = "route53"
	resolved, err := resolvetest.Resolve(service, "")
	must(t, err)
	page := string(render.Reference(resolved.Service, resolved.Shortfalls()))
	for _, want := range []string{"- not called: UpdateHostedZoneColor", "- write-only: spec.color", "## Left out", "- RecordSet: "} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}

func TestAFieldKeepsTheNameThatItIsKnownBy(t *testing.T) {
	service := toys.Sketch(`CreateBox(BoxName* Color)` + boxByName)
	for _, c := range []struct {
		text     string
		previous []string
		want     string
	}{
		{"", nil, "name"},
		{"", []string{"spec.boxName"}, "boxName"},
		{"kinds: {Box: {}}", nil, "boxName"},
		{"{infer: true, kinds: {Box: {identity: [spec.boxName]}}}", nil, "boxName"},
		{"{infer: true, kinds: {Box: {identity: [spec.name]}}}", nil, "name"},
		{"{infer: true, kinds: {Box: {normalize: tidy}}}", nil, "boxName"},
		{"{infer: true, kinds: {Box: {normalize: tidy}}}", []string{"spec.name"}, "name"},
	} {
		cfg, err := config.Parse("generator.yaml", []byte(c.text))
		must(t, err)
		cfg.Previous = map[string][]string{"Box": c.previous}
		resolved, err := resolve.Resolve(service, cfg)
		must(t, err)
		if got := resolved.Kinds[0].Spec.Names(); !slices.Contains(got, c.want) {
			t.Errorf("with %q and %q, spec has %q; want %s", c.text, c.previous, got, c.want)
		}
	}
}
