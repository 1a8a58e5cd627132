package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

var arnVariable = regexp.MustCompile(`\$\{(\w+)\}`)

// inferARN says where the ARN comes from, where the likeliest member will not do or there is none.
func inferARN(g *guess) error {
	read := g.config.Read
	if g.read == nil || g.config.ARN+read.Output[string(bind.ARN)] != "" || !g.choosesFields() {
		return nil
	}
	shape := g.resource.Path.Shape()
	if exact := shape.Member(g.noun.Word + "Arn"); exact != nil && shape.Member("Arn") != nil {
		put(&read.Output, string(bind.ARN), exact.Name)
		g.because("beside it, Arn is a pattern for policies", "read", "output", string(bind.ARN))
		return nil
	}
	// Without an ARN, these were a field, and objects have them there.
	if template, ok := g.publishedARN(); ok && !g.had("spec.resourceTags") && !g.knowsARN() && g.shared.ARN == "" &&
		!g.hasHooks() &&
		!g.idMayBePath() {
		g.config.ARN = template
		g.because("the read reports none, and AWS publishes this form for "+g.facts.Type, "arn")
	}
	return nil
}

// idMayBePath reports whether AWS may give the id as /type/id, which would not fit within an ARN.
// That is seen where tags are sent with the type.
func (g *guess) idMayBePath() bool {
	add := naming.First(g.service, usualTagOperations(g.noun.Word).add...)
	return !g.draft.Named() && add != nil && add.Input.Member("ResourceType") != nil
}

// publishedARN returns AWS's template for the kind, if the identity supplies each of its variables.
func (g *guess) publishedARN() (template string, ok bool) {
	ok, used := g.facts.ARN != "", map[string]bool{}
	template = arnVariable.ReplaceAllStringFunc(g.facts.ARN, func(variable string) string {
		name := strings.Trim(variable, "${}")
		if slices.Contains([]string{"Partition", "Region", "Account"}, name) {
			return strings.ToLower(variable)
		}
		place, found := g.placeOfVariable(name)
		sure := found && place.Root != bind.ARN && !used[place.Path()] && !g.mayBeARN(place) &&
			(place.Root != bind.Spec || g.draft.IsRequired(place.Fields[0]))
		ok, used[place.Path()] = ok && sure, true
		return "${" + place.Path() + "}"
	})
	key := g.draft.OwnKey()
	return template, ok && key != nil && used[key.Path()]
}

// placeOfVariable finds the part of the identity that a template's variable stands for. IAM calls it <Noun>Name,
// whatever the API calls a name that is the whole identity.
func (g *guess) placeOfVariable(name string) (bind.Place, bool) {
	place, found := g.draft.IdentityFor(&model.Member{Name: name, Shape: &model.Shape{Kind: model.String}})
	how, _, own := g.noun.OwnKey(name)
	if key := g.draft.OwnKey(); !found && own && how == naming.ByName && key != nil && g.draft.Named() &&
		len(g.draft.Identity) == 1 {
		return *key, true
	}
	return place, found
}

// mayBeARN reports whether the create takes an ARN in place of a name, which would not fit within another ARN.
func (g *guess) mayBeARN(place bind.Place) bool {
	return place.Root == bind.Spec && slices.ContainsFunc(inputOf(g.create), func(member *model.Member) bool {
		return place.Fields[0].Is(member.Name) && slices.Contains(naming.DocumentedAspects(member), naming.ByARN)
	})
}
