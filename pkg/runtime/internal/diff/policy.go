package diff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

var accountRoot = regexp.MustCompile(`^arn:[a-z-]+:iam::(\d{12}):root$`)

// ofSTS starts an ARN that AWS may give back as IAM's. No kind of principal is a different one in each.
var ofSTS = regexp.MustCompile(`^(arn:[a-z-]+):sts::`)

// originIdentity starts the ARN of a CloudFront origin access identity, which AWS has spelt with spaces and with _.
var originIdentity = regexp.MustCompile(`^arn:[a-z-]+:iam::cloudfront:user/`)

// caselessPart is what of a condition key is certainly the same in any case. What follows may be a user's own key.
var caselessPart = regexp.MustCompile(`^[^:/]*:[^:/]*`)

func samePolicy(desired, observed string) bool {
	want, wantOK := canonicalPolicy(desired)
	have, haveOK := canonicalPolicy(observed)
	return wantOK && haveOK && (want.Equal(have) || sameButForCanonicalUsers(want, have))
}

// canonicalPolicy undoes the rewriting that AWS applies to a stored IAM policy document.
func canonicalPolicy(text string) (tree.Value, bool) {
	policy, err := tree.Parse(decodePolicies(tree.String(text)).Text())
	if err != nil || !policy.IsObject() {
		return tree.Value{}, false
	}
	policy = quoteScalars(policy)
	if policy.Field("Version").Text() == "" {
		policy = policy.WithField("Version", tree.String("2008-10-17"))
	}
	policy = dropEmpty(policy, "Id")
	return policy.WithField("Statement", asSet(policy.Field("Statement"), canonicalStatement)), true
}

func canonicalStatement(statement tree.Value) tree.Value {
	unchanged := func(v tree.Value) tree.Value { return v }
	setOf := func(item func(tree.Value) tree.Value) func(tree.Value) tree.Value {
		return func(v tree.Value) tree.Value { return asSet(v, item) }
	}
	lower := func(v tree.Value) tree.Value { return tree.String(strings.ToLower(v.Text())) }
	statement = dropEmpty(dropEmpty(statement, "Sid"), "Condition").Update("Effect", lower)
	for _, not := range []tree.Path{"", "Not"} {
		statement = statement.
			Update(not+"Action", setOf(lower)).
			Update(not+"Resource", setOf(unchanged)).
			Update(not+"Principal", canonicalPrincipal)
	}
	statement = dropEmpty(statement, "Principal")
	return statement.Update("Condition{}{}", setOf(unchanged)).Update("Condition{}", lowerKeys)
}

// lowerKeys leaves a key as it is if another would be lost.
func lowerKeys(condition tree.Value) tree.Value {
	for _, key := range condition.Keys() {
		if lower := caselessPart.ReplaceAllStringFunc(key, strings.ToLower); !condition.Field(lower).Exists() {
			condition = condition.WithField(lower, condition.Field(key)).WithField(key, tree.Value{})
		}
	}
	return condition
}

func canonicalPrincipal(principal tree.Value) tree.Value {
	if principal.Text() == "*" || len(principal.Keys()) == 1 && principal.Field("*").Text() == "*" {
		principal = tree.Object().WithField("AWS", tree.String("*"))
	}
	for _, kind := range principal.Keys() {
		// A template with nobody to list leaves this.
		if principal.Field(kind).Equal(tree.List()) {
			principal = principal.WithField(kind, tree.Value{})
		}
	}
	return principal.Update("{}", func(names tree.Value) tree.Value {
		return asSet(names, func(name tree.Value) tree.Value {
			if originIdentity.MatchString(name.Text()) {
				return tree.String(strings.ReplaceAll(name.Text(), "_", " "))
			}
			return tree.String(accountRoot.ReplaceAllString(ofSTS.ReplaceAllString(name.Text(), "$1:iam::"), "$1"))
		})
	})
}

// asSet makes one item or a list into a sorted list without repeats.
func asSet(v tree.Value, canonical func(tree.Value) tree.Value) tree.Value {
	if !v.IsList() {
		v = tree.List(v)
	}
	items := Policies{}.Distinct("", v.Update("[]", canonical).Items())
	slices.SortFunc(items, func(a, b tree.Value) int { return strings.Compare(a.JSON(), b.JSON()) })
	return tree.List(items...)
}

func dropEmpty(object tree.Value, key string) tree.Value {
	if field := object.Field(key); field.Text() == "" || field.Equal(tree.Object()) {
		return object.WithField(key, tree.Value{})
	}
	return object
}
