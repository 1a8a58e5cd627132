package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v3"
)

// everything is a service that can use every feature.
func everything() Input {
	in := toys
	in.Secrets, in.Services, in.ServiceAccounts = true, true, true
	return in
}

func TestAccessComesOnlyWithItsFeature(t *testing.T) {
	const (
		write      = "] [] [get create patch delete]"
		configMaps = ": [] [configmaps" + write
		secrets    = ": [] [secrets" + write
		fields     = ": [] [secrets] [] [get list watch]"
		sources    = ": [] [configmaps] [] [get list watch]"
		allOn      = "exports: {secrets: true, services: true, serviceAccounts: true}"
	)
	for _, c := range []struct {
		service         Input
		values, targets string
		want            []string
	}{
		{toys, "", "configmaps", []string{sources, configMaps}},
		{everything(), "", "configmaps", []string{sources, fields, configMaps}},
		{everything(), allOn, "configmaps,secrets,services,serviceaccounts",
			[]string{sources, fields, configMaps, secrets, ": [] [services" + write, ": [] [serviceaccounts" + write}},
		{everything(), "{enableSecretFields: false, exports: {configMaps: false}}", "", nil},
		{toys, "enableConfigMapSubstitutions: false", "configmaps", []string{configMaps}},
		{toys, "{enableConfigMapSubstitutions: true, exports: {configMaps: false}}", "", []string{sources}},
		{toys, allOn, "configmaps,secrets", []string{sources, configMaps, secrets}},
	} {
		r := installFor(t, c.service, c.values)
		core := slices.DeleteFunc(r.permissions(), func(line string) bool {
			return !strings.HasPrefix(line, ": [] ") || strings.Contains(line, "[namespaces]")
		})
		same(t, "permissions with "+c.values, core, c.want, cmpopts.EquateEmpty())
		if arg := "--export-targets=" + c.targets; !slices.Contains(r.container().Args, arg) {
			t.Errorf("%s: %s is not in %q", c.values, arg, r.container().Args)
		}
	}
}

func TestEachRuleIsExplainedAndHasNoWildcard(t *testing.T) {
	for _, values := range []string{"", testdata(t, "every-value.yaml")} {
		out, err := helmFor(t, everything(), values, "template", "ack")
		must(t, err)
		rules := 0
		for document := range strings.SplitSeq(out, "\n---\n") {
			if !strings.HasSuffix(kindOf(t, document), "Role") {
				continue
			}
			var role struct{ Rules []yaml.Node }
			must(t, yaml.Unmarshal([]byte(document), &role))
			for _, rule := range role.Rules {
				rules++
				var fields map[string][]string
				must(t, rule.Decode(&fields))
				if need, harm, _ := strings.Cut(rule.HeadComment, "\n# Without it, "); need == "" || harm == "" {
					t.Errorf(`%v needs a comment that says what needs it, and then "Without it, ..."; it has %q`, fields, rule.HeadComment)
				}
				if strings.Contains(fmt.Sprint(fields), "*") {
					t.Errorf("%v has a wildcard", fields)
				}
			}
		}
		if rules == 0 {
			t.Errorf("no rules in:\n%s", out)
		}
	}
}

func TestUserRoles(t *testing.T) {
	for values, want := range map[string][]string{
		"":                                   {"ClusterRole  edit []", "ClusterRole  view []"},
		"userRoles: {aggregateToView: true}": {"ClusterRole  edit []", "ClusterRole  view [view]"},
		"userRoles: {aggregateToEdit: true}": {"ClusterRole  edit [edit]", "ClusterRole  view []"},
		"{installScope: namespace, watchNamespace: 'a,b'}": {"Role a edit []", "Role a view []", "Role b edit []", "Role b view []"},
		"userRoles: {create: false}":                       nil,
	} {
		var got []string
		for _, role := range install(t, values).roles {
			var into []string
			for label := range role.Labels {
				if builtIn, ok := strings.CutPrefix(label, "rbac.authorization.k8s.io/aggregate-to-"); ok {
					into = append(into, builtIn)
				}
			}
			if name := strings.TrimPrefix(role.Name, "system:ack-toys-chart:"); name == "view" || name == "edit" || len(into) > 0 {
				got = append(got, fmt.Sprint(role.Kind, " ", role.Namespace, " ", name, " ", into))
			}
		}
		same(t, "roles with "+values, got, want, cmpopts.SortSlices(strings.Compare))
	}
}
