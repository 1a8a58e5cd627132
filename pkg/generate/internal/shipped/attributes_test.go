package shipped_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
)

func TestAttributesThatTheModelDoesNotList(t *testing.T) {
	service, good := modelOf(t, "sns"), configOf(t, "sns")

	var sent []string
	for _, update := range resolvetest.KindOf(t, service, good, "Topic").Updates {
		if slices.Equal(update.Fields, []string{"spec.displayName"}) {
			for _, input := range update.Write.Inputs {
				sent = append(sent, input.SDK.Segments[0].Member.Name+"="+input.Place.Path()+strings.Join(input.Place.Texts, ""))
			}
		}
	}
	slices.Sort(sent)
	if want := []string{"AttributeName=constantDisplayName", "AttributeValue=spec.displayName", "TopicArn=status.topicARN"}; !slices.Equal(sent, want) {
		t.Errorf("the step of one attribute sends %q, want %q", sent, want)
	}

	inputs := resolvetest.KindOf(t, service, good, "PlatformEndpoint").Create.Inputs
	if slices.ContainsFunc(inputs, func(m bind.Mapping) bool { return m.SDK.Segments[0].Key == "Token" }) {
		t.Error("a member of the create is sent as an attribute too")
	}

	_, err := resolvetest.Resolve(service, strings.Replace(good, ", spec: [CustomUserData, Enabled, Token]", "", 1))
	if err == nil || !strings.Contains(err.Error(), "list the keys of Attributes") {
		t.Errorf("with no keys: %v", err)
	}
}
