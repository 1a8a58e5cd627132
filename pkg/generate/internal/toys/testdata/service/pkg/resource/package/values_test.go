package packagevalue

import (
	_ "embed"
	"encoding/json"
	"reflect"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/toys"
	"github.com/aws/aws-sdk-go-v2/service/toys/types"

	api "example.com/shop/services/toys/apis/v1alpha1"
)

//go:embed manifest.json
var manifest []byte

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestManifestComesBackFromAWS(t *testing.T) {
	var sent *sdk.CreatePackageInput
	client := &sdk.Client{Handle: func(input any) any {
		if create, ok := input.(*sdk.CreatePackageInput); ok {
			sent = create
			return nil
		}
		return &sdk.GetPackageOutput{
			Name: sent.Name, Contents: sent.Contents, Rule: sent.Rule, Choice: sent.Choice, Extra: sent.Extra, Seal: sent.Seal,
			Due: sent.Due, Weight: sent.Weight, Type: sent.Type, Namespace: sent.Namespace, Func: sent.Func,
		}
	}}
	object := decode[*api.Package](t, manifest)
	var observed api.Package
	c := &call{Client: client, Spec: &object.DeepCopy().Spec, Observed: &observed.Spec, Status: &observed.Status}
	if err := createPackage(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	if err := getPackage(t.Context(), c); err != nil {
		t.Fatal(err)
	}

	if got := *sent.Rule.Not.And.Statements[1].Not.Not.Match; got != "deep" {
		t.Errorf("the innermost statement is %q", got)
	}
	if got := sent.Choice.(*types.ChoiceMemberAll).Value[1].(*types.ChoiceMemberText).Value; got != "a" {
		t.Errorf("the union holds %q", got)
	}
	if string(sent.Seal) != "\x00\x01\x02\xff" || sent.Due.Year() != 2030 || *sent.Weight != 0.1 {
		t.Errorf("sent %v, %v and %v", sent.Seal, sent.Due, *sent.Weight)
	}
	text, err := json.Marshal(observed)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := decode[map[string]any](t, text)["spec"], decode[map[string]any](t, manifest)["spec"]; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	if big := decode[struct{ Big int64 }](t, observed.Spec.Extra.Raw).Big; big != 9007199254740993 {
		t.Errorf("the document's integer became %d", big)
	}
}

func TestDeepCopySharesNothing(t *testing.T) {
	object := decode[*api.Package](t, manifest)
	copied := object.DeepCopy()
	*copied.Spec.Rule.Not.And.Statements[0].Match, *copied.Spec.Choice.All[1].Text = "", ""
	copied.Spec.Seal[0], copied.Spec.Extra.Raw[0], copied.Spec.Contents.StringsByName["a"][0] = 9, ' ', ""
	if !reflect.DeepEqual(object, decode[*api.Package](t, manifest)) {
		t.Error("an edit of the copy changed the original")
	}
}
