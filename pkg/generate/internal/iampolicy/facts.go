package iampolicy

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/config"
)

//go:embed facts.yaml
var factsText []byte

// FactsFile holds a shipped service's facts. They are built in, so that they also serve a config of the user's own.
const FactsFile = "iam.yaml"

// knownFacts returns the built-in facts by SDK package.
func knownFacts(shipped fs.FS) (map[string]config.IAM, error) {
	facts, err := decode[map[string]config.IAM](factsText)
	if err != nil {
		return nil, fmt.Errorf("the built-in facts about IAM: %w", err)
	}
	files, _ := fs.Glob(shipped, "*/"+FactsFile) // The pattern is well formed.
	for _, file := range files {
		text, err := fs.ReadFile(shipped, file)
		if err == nil {
			facts[path.Dir(file)], err = decode[config.IAM](text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return facts, nil
}

func decode[T any](text []byte) (value T, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err = decoder.Decode(&value)
	return value, err
}

// merge adds a config's facts to the known ones. Lists are joined; an entry of a map replaces its namesake.
func merge(known, own config.IAM) config.IAM {
	return config.IAM{
		Prefix:      cmp.Or(own.Prefix, known.Prefix),
		CreateKey:   cmp.Or(own.CreateKey, known.CreateKey),
		Resources:   slices.Concat(known.Resources, own.Resources),
		PassRoleTo:  slices.Concat(known.PassRoleTo, own.PassRoleTo),
		LinkedRoles: slices.Concat(known.LinkedRoles, own.LinkedRoles),
		Unlimited:   slices.Concat(known.Unlimited, own.Unlimited),
		Actions:     overlay(known.Actions, own.Actions),
		Grants:      overlay(known.Grants, own.Grants),
		Subjects:    overlay(known.Subjects, own.Subjects),
	}
}

func overlay[V any](below, above map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, below)
	maps.Copy(both, above)
	return both
}

func matches(patterns []string, operation string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, operation) // A malformed pattern matches nothing, which check reports.
		return matched
	})
}

var (
	prefixForm = regexp.MustCompile(`^[a-z0-9-]*$`)
	actionForm = regexp.MustCompile(`^([a-z0-9-]+:)?[A-Za-z0-9]+$`)
	sidForm    = regexp.MustCompile(`^[A-Za-z]+$`)
	arnForm    = regexp.MustCompile(`^arn(:[^:]*){4}:.+$`)
)

// checker keeps the first fault in a config's facts.
type checker struct {
	called []string
	err    error
}

// check refuses facts that IAM would refuse, or that are about no operation which the controller calls.
func check(own config.IAM, pos config.Pos, called []string) error {
	c := &checker{called: called}
	c.form(pos.In("prefix"), prefixForm, "a prefix such as sqs", own.Prefix)
	c.arns(pos.In("resources"), own.Resources)
	c.operations(pos.In("unlimited"), own.Unlimited...)
	for _, action := range slices.Sorted(maps.Keys(own.Actions)) {
		c.actions(pos.In("actions"), action)
		c.operations(pos.In("actions", action), own.Actions[action]...)
	}
	for _, pattern := range slices.Sorted(maps.Keys(own.Subjects)) {
		c.operations(pos.In("subjects"), pattern)
		c.want(len(own.Subjects[pattern]) > 0, pos.In("subjects", pattern), "%q needs the end of an ARN, such as subnet/*", pattern)
	}
	for _, name := range slices.Sorted(maps.Keys(own.Grants)) {
		grant, at := own.Grants[name], pos.In("grants", name)
		c.form(pos.In("grants"), sidForm, "a name made of letters", name)
		c.want(len(grant.For) > 0 && len(grant.Actions) > 0, at, "a grant needs for and actions")
		c.operations(at.In("for"), grant.For...)
		c.actions(at.In("actions"), grant.Actions...)
		c.arns(at.In("resources"), grant.Resources)
	}
	return c.err
}

func (c *checker) want(holds bool, pos config.Pos, format string, args ...any) {
	if !holds && c.err == nil {
		c.err = pos.Errorf(format, args...)
	}
}

func (c *checker) form(pos config.Pos, form *regexp.Regexp, what string, texts ...string) {
	for _, text := range texts {
		c.want(form.MatchString(text), pos.In(text), "expected %s, not %q", what, text)
	}
}

func (c *checker) actions(pos config.Pos, actions ...string) {
	c.form(pos, actionForm, "one action, such as kms:Decrypt", actions...)
}

func (c *checker) arns(pos config.Pos, arns []string) { c.form(pos, arnForm, "an ARN", arns...) }

func (c *checker) operations(pos config.Pos, patterns ...string) {
	for _, pattern := range patterns {
		found := slices.ContainsFunc(c.called, func(operation string) bool { return matches([]string{pattern}, operation) })
		c.want(found, pos.In(pattern), "%q matches no operation that the controller calls%s", pattern, suggest.Hint(pattern, c.called))
	}
}
