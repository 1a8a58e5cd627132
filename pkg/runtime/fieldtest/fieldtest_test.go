package fieldtest

import (
	"context"
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

type (
	boxSpec struct {
		Name   *string `json:"name,omitempty"`
		Serial *string `json:"serial,omitempty"`
		Lid    *lid    `json:"lid,omitempty"`
	}
	lid struct {
		Colour *string `json:"colour,omitempty"`
		Locked *bool   `json:"locked,omitempty"`
	}
	boxCall = parts.Call[sqs.Client, boxSpec, struct{}]
)

const boxCRD = `
spec:
  versions:
  - schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - rule: self.spec.name == oldSelf.spec.name
        properties:
          spec:
            type: object
            properties:
              name: {type: string}
              serial: {type: string}
              lid: {type: object, properties: {colour: {type: string}, locked: {type: boolean}}}
`

// box is a toy kind. Its functions may spoil what the create and the update send.
type box struct {
	create, update func(*boxSpec) error
	// forgotten leaves the lid with no update, and not immutable either.
	forgotten bool
	notes     string
}

func (b box) service() parts.Service {
	send := func(spoil func(*boxSpec) error) *parts.Binding {
		return &parts.Binding{Operation: "SetQueueAttributes", Run: parts.Run(func(ctx context.Context, c *boxCall) error {
			if spoil != nil {
				if err := spoil(c.Spec); err != nil {
					return err
				}
			}
			text, err := json.Marshal(c.Spec)
			if err == nil {
				_, err = c.Client.SetQueueAttributes(ctx, &sqs.SetQueueAttributesInput{Attributes: map[string]string{"box": string(text), "a": "", "b": ""}})
			}
			return err
		})}
	}
	kind := &parts.Kind{
		Name: "Box", Plural: "boxes", Schema: parts.SchemaOf[boxSpec](), Identity: []parts.Path{"spec.name"},
		Read: &parts.Binding{}, Create: send(b.create),
		Fields: []parts.Field{
			{Path: "spec.name", Required: true, AtCreate: true},
			{Path: "spec.serial", AtCreate: true, Immutable: true},
			{Path: "spec.lid", AtCreate: true},
		},
	}
	if !b.forgotten {
		kind.Updates = []parts.Update{&parts.Step{Name: "lid", Fields: []parts.Path{"spec.lid"}, Write: send(b.update)}}
	}
	return parts.Service{
		Name: "toys", Kinds: []*parts.Kind{kind},
		NewClient: parts.Clients(func(config aws.Config, _ bool) *sqs.Client { return sqs.NewFromConfig(config) }),
	}
}

func (b box) load() ([]*subject, error) {
	return load(b.service(), fstest.MapFS{"helm/crds/toys.services.k8s.aws_boxes.yaml": {Data: []byte(boxCRD)}, notesFile: {Data: []byte(b.notes)}})
}

func onLid(change func(*lid)) func(*boxSpec) error {
	return func(spec *boxSpec) error {
		if spec.Lid != nil {
			change(spec.Lid)
		}
		return nil
	}
}

func TestFindsWhatIsDropped(t *testing.T) {
	noColour, noLock := onLid(func(l *lid) { l.Colour = nil }), onLid(func(l *lid) { l.Locked = nil })
	noSerial := func(spec *boxSpec) error { spec.Serial = nil; return nil }
	refuse := func(*boxSpec) error { return parts.Invalidf("the lid is glued on") }
	onlyRedOrBlue := onLid(func(l *lid) {
		if colour := aws.ToString(l.Colour); colour != "red" && colour != "blue" {
			l.Colour = nil
		}
	})
	var calls atomic.Int64
	noisy := onLid(func(l *lid) { l.Colour = new(strings.Repeat("x", int(calls.Add(1)))) })

	for name, test := range map[string]struct {
		box  box
		want []string
	}{
		"nothing":                    {box{}, nil},
		"an update makes up for it":  {box{create: noColour}, nil},
		"by both":                    {box{create: noColour, update: noColour}, []string{"spec.lid.colour is dropped at create", "spec.lid.colour is dropped on edit"}},
		"by the update":              {box{update: noColour}, []string{"spec.lid.colour is dropped on edit: its value makes no difference"}},
		"a boolean":                  {box{update: noLock}, []string{"spec.lid.locked is dropped on edit"}},
		"an immutable field":         {box{create: noSerial}, []string{"spec.serial is dropped at create"}},
		"no update":                  {box{forgotten: true}, []string{"spec.lid.colour is dropped on edit: the edit", "spec.lid.locked is dropped on edit"}},
		"requests that always vary":  {box{update: noisy}, []string{"spec.lid.colour is dropped on edit: the same spec", "spec.lid.locked is dropped on edit: the same spec"}},
		"a refusal with no reason":   {box{update: refuse}, []string{"spec.lid.colour is refused on edit", "spec.lid.locked is refused on edit"}},
		"a refusal with a reason":    {box{update: refuse, notes: "Box: {refusedOnEdit: {spec.lid: Glue.}}"}, nil},
		"an exception":               {box{update: noColour, notes: "Box: {notSentOnEdit: {spec.lid.colour: Paint.}}"}, nil},
		"an exception, too wide":     {box{update: noColour, notes: "Box: {notSentOnEdit: {spec.lid: Paint.}}"}, []string{"spec.lid.locked is not dropped on edit, so spec.lid under"}},
		"an exception, stale":        {box{notes: "Box: {notSentAtCreate: {spec.serial: Old.}}"}, []string{"is stale"}},
		"an exception, of no field":  {box{notes: "Box: {notSentAtCreate: {spec.size: Old.}}"}, []string{"there is no such field"}},
		"an exception, for no cause": {box{create: noSerial, notes: `Box: {notSentAtCreate: {spec.serial: ""}}`}, []string{"gives no reason"}},
		"a setup":                    {box{update: onlyRedOrBlue, notes: "Box: {setups: [{fields: [spec.lid.colour], values: [red, blue]}]}"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			subjects, err := test.box.load()
			if err != nil {
				t.Fatal(err)
			}
			got, _ := subjects[0].check(t.Context())
			if len(got) != len(test.want) {
				t.Fatalf("got %q, want %q", got, test.want)
			}
			for i, want := range test.want {
				if !strings.Contains(got[i], want) {
					t.Errorf("got %q, want %q", got[i], want)
				}
			}
		})
	}
}

func TestRefusesBadNotes(t *testing.T) {
	for notes, want := range map[string]string{
		"Crate: {}":                      "no such kind",
		"Box: {skip: []}":                `unknown field "skip"`,
		"Box: {setups: [{values: [a]}]}": "two or three",
	} {
		if _, err := (box{notes: notes}).load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", notes, err, want)
		}
	}
}
