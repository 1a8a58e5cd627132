package drift

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/trail"
)

const ours, region = "111122223333", "us-west-2"

var (
	box  = &parts.Kind{Name: "Box", Identity: []parts.Path{"status.id"}}
	ball = &parts.Kind{
		Name: "Ball", Identity: []parts.Path{"spec.boxID", "spec.name", "spec.owner", "spec.shelf"},
		Fields:     []parts.Field{{Path: "spec.name", Required: true}},
		References: []parts.Reference{{Field: "spec.boxRef", Into: "boxID", Service: "toys"}},
	}
	toys = parts.Service{Name: "toys", Kinds: []*parts.Kind{box, ball}, Trail: func() parts.Trail {
		return parts.Trail{Sources: []string{"toys"}, Kinds: map[string]parts.Calls{
			"Box": {Own: map[string]string{"PaintBox": "BoxId", "DetachBoxLid": "", "ReplaceLidAssociation": ""}},
			"Ball": {
				Own:       map[string]string{"PaintBall": "Name", "RollBall": "BallARN"},
				OfParents: map[string]parts.Path{"DeleteBox": "spec.boxID"},
			},
		}}
	}}
)

func keyOf(kind *parts.Kind, name string) refs.Key {
	return refs.Key{Service: "toys", Kind: kind.Name, Namespace: "shop", Name: name}
}

func boxRecord(id string) *record.Record {
	return &record.Record{
		Location: core.ResourceMetadata{OwnerAccountID: ours, Region: region, ARN: "arn:aws:toys:us-west-2:" + ours + ":box/" + id},
		Status:   tree.MustParse(fmt.Sprintf(`{"id": %q}`, id)),
	}
}

func eventOf(name, parameters string) trail.Event {
	return trail.Event{Account: ours, Region: region, Service: "toys", Name: name, Parameters: parameters}
}

// match returns the objects that are named, and then, with a ~, those of the groups.
func match(t *testing.T, index *Index, sent trail.Event) string {
	t.Helper()
	event, err := cloudtrail.Parse(sent.Message())
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	named, unnamed := index.Match(event)
	for _, key := range named {
		names = append(names, key.Name)
	}
	for _, group := range unnamed {
		for _, key := range index.Members(group) {
			names = append(names, "~"+key.Name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestWhichObjectsAnEventIsAbout(t *testing.T) {
	index := NewIndex(toys)
	for name, id := range map[string]string{"big": "box-1", "small": "box-2"} {
		index.Add(keyOf(box, name), box, boxRecord(id), tree.Value{})
	}
	for name, id := range map[string]string{"red": "box-1", "blue": "box-2"} {
		index.Add(keyOf(ball, name), ball, &record.Record{
			Location: core.ResourceMetadata{OwnerAccountID: ours, Region: region},
			Identity: map[string]string{"spec.boxID": id, "spec.name": name, "spec.owner": ours, "spec.shelf": "default"},
		}, tree.MustParse(fmt.Sprintf(`{"spec": {"boxID": %q}}`, id)))
	}
	paint := eventOf("PaintBox", `{"boxId": "box-1"}`)
	with := func(change func(*trail.Event)) trail.Event {
		event := paint
		change(&event)
		return event
	}
	for name, c := range map[string]struct {
		event trail.Event
		want  string
	}{
		"by id":                       {paint, "big"},
		"a call that is unknown":      {eventOf("PolishThings", `{"set": {"items": [{"id": "box-1"}, {"id": "box-2"}]}}`), "big small"},
		"by name, in any case":        {eventOf("PaintBall", `{"boxId": "box-1", "name": "RED"}`), "big red"},
		"a name under another parent": {eventOf("PaintBall", `{"boxId": "box-9", "name": "red"}`), ""},
		"the tagging API": {with(func(e *trail.Event) {
			e.Service, e.Name = "tagging", "UntagResources"
			e.Parameters = `{"resourceARNList": ["arn:aws:toys:us-west-2:111122223333:box/box-2", "arn:aws:games:us-west-2:111122223333:red"]}`
		}), "small"},
		"a call that names nothing":    {eventOf("DetachBoxLid", `{"attachmentId": "a-1"}`), "~big ~small"},
		"a call that names otherwise":  {eventOf("PaintBox", `{"label": "big"}`), "~big ~small"},
		"parameters that are left out": {eventOf("PaintBox", ""), "~big ~small"},
		"too large":                    {eventOf("TagThings", `{"omitted": true, "reason": "red"}`), "~big ~blue ~red ~small"},
		"a hidden id":                  {eventOf("PaintBox", `{"boxId": "HIDDEN_DUE_TO_SECURITY_REASONS"}`), "~big ~small"},
		"an unknown call, no names":    {eventOf("InflateBalls", "{}"), "~blue ~red"},
		"a create with no names":       {eventOf("CreateBox", "{}"), ""},
		"a call about no kind":         {eventOf("SignIn", ""), ""},
		"a lid that leaves a box":      {eventOf("ReplaceLidAssociation", `{"boxId": "box-1"}`), "big ~big ~small"},
		"another's, by name for ARN":   {eventOf("RollBall", `{"ballName": "green"}`), ""},
		"a parent's deletion":          {eventOf("DeleteBox", `{"boxId": "box-2"}`), "small ~blue"},
		"another's resource":           {eventOf("PaintBox", `{"boxId": "box-11"}`), ""},
		"another's parent":             {eventOf("DeleteBox", `{"boxId": "box-11"}`), ""},
		"another account":              {with(func(e *trail.Event) { e.Account = "999999999999" }), ""},
		"another region":               {with(func(e *trail.Event) { e.Region = "eu-west-1" }), ""},
		"another service":              {with(func(e *trail.Event) { e.Service = "games" }), ""},
		"a read":                       {with(func(e *trail.Event) { e.ReadOnly = true }), ""},
		"a refused call":               {with(func(e *trail.Event) { e.ErrorCode = "AccessDenied" }), ""},
	} {
		if got := match(t, index, c.event); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}

	for _, key := range index.objectsIn(Scope{ours, region}) {
		index.Remove(key)
	}
	if left := len(index.entries) + len(index.byName) + len(index.groups) + len(index.scopes); left > 0 {
		t.Errorf("%d entries outlast their objects", left)
	}
}

func TestOneEventWakesOnlySoManyObjects(t *testing.T) {
	index := NewIndex(toys)
	var ids []string
	for i := range mostNamed + 1 {
		ids = append(ids, fmt.Sprint("box-", i))
		index.Add(keyOf(box, ids[i]), box, boxRecord(ids[i]), tree.Value{})
	}
	got := match(t, index, eventOf("PolishThings", `{"ids": ["`+strings.Join(ids, `", "`)+`"]}`))
	if strings.Count(got, "~") != len(ids) || len(strings.Fields(got)) != len(ids) {
		t.Errorf("got %s", got)
	}
}

func TestAGlobalServicesEventsAriseInOneRegion(t *testing.T) {
	global := toys
	global.Global = true
	index, event := NewIndex(global), eventOf("PaintBox", `{"boxId": "box-1"}`)
	scope, _ := index.Add(keyOf(box, "big"), box, boxRecord("box-1"), tree.Value{})
	event.Region = "us-east-1"
	if got := match(t, index, event); got != "big" || scope.Region != "us-east-1" {
		t.Errorf("got %q, and the scope %v", got, scope)
	}
	if !index.isProvable(scope) || index.isProvable(index.scopeOf(ours, "cn-northwest-1")) {
		t.Error("a probe shows nothing of a global service in China, and only there")
	}
}
