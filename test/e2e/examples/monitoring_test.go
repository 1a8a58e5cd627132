// Package examples_test runs what examples/ holds for other tools.
package examples_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/trail"
)

const examples = "../../../examples/"

func TestMain(m *testing.M) { suite.Main(m, fakeecr.Service, fakesqs.Service) }

func read(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// query is a PromQL expression, and the text that shows the labels of its result.
type query struct{ expression, caption string }

func dashboardQueries(t *testing.T) []query {
	t.Helper()
	var dashboard struct {
		Panels []struct {
			Targets []struct{ Expr, LegendFormat string }
		}
		Templating struct {
			List []struct{ Type, Query string }
		}
	}
	if err := json.Unmarshal(read(t, examples+"monitoring/dashboard.json"), &dashboard); err != nil || len(dashboard.Panels) == 0 {
		t.Fatalf("the dashboard has no panels: %v", err)
	}
	var queries []query
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, query{strings.ReplaceAll(target.Expr, "$__rate_interval", "5m"), target.LegendFormat})
		}
	}
	labelValues := regexp.MustCompile(`^label_values\((.*), (\w+)\)$`)
	for _, variable := range dashboard.Templating.List {
		if variable.Type == "query" {
			queries = append(queries, query{expression: labelValues.ReplaceAllString(variable.Query, "count by ($2) ($1)")})
		}
	}
	return queries
}

func alertQueries(t *testing.T) []query {
	t.Helper()
	var file struct {
		Groups []struct {
			Rules []struct {
				Expr        string
				Annotations struct{ Summary string }
			}
		}
	}
	if err := yaml.Unmarshal(read(t, examples+"monitoring/alerts.yaml"), &file); err != nil || len(file.Groups) == 0 {
		t.Fatalf("the alerts have no groups: %v", err)
	}
	var queries []query
	for _, group := range file.Groups {
		for _, rule := range group.Rules {
			queries = append(queries, query{rule.Expr, rule.Annotations.Summary})
		}
	}
	return queries
}

var (
	grouping = regexp.MustCompile(`\bby \(([^)]*)\)`)
	// selector matches a name with what follows it: a function's bracket, or a metric's matchers and range.
	selector     = regexp.MustCompile(`(?m)\b([a-z]\w*)( *\(|\{[^}]*\})?(?:\[\w+\])?`)
	matcher      = regexp.MustCompile(`(\w+)[=!]~?=?"`)
	captionLabel = regexp.MustCompile(`\{\{ ?(?:\$labels\.)?(\w+) ?\}\}`)
	sample       = regexp.MustCompile(`(?m)^(\w+)(\{.*\})? `)
)

// series holds label names by metric.
type series map[string][]string

func labelsIn(pattern *regexp.Regexp, text string) []string {
	var labels []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		labels = append(labels, strings.Split(match[1], ", ")...)
	}
	return labels
}

func parseSeries(exposition string) series {
	found := series{}
	for _, match := range sample.FindAllStringSubmatch(exposition, -1) {
		found[match[1]] = append(labelsIn(matcher, match[2]), "job", "instance") // Prometheus adds these.
	}
	return found
}

// check returns an error for each metric or label of a query that the series lack.
func (s series) check(q query) error {
	var errs []error
	grouped := labelsIn(grouping, q.expression)
	for _, label := range labelsIn(captionLabel, q.caption) {
		if !slices.Contains(grouped, label) {
			errs = append(errs, fmt.Errorf("%q shows %s, which its query does not keep", q.caption, label))
		}
	}
	for _, match := range selector.FindAllStringSubmatch(grouping.ReplaceAllString(q.expression, ""), -1) {
		metric, rest := match[1], match[2]
		if strings.HasSuffix(rest, "(") {
			continue
		}
		if s[metric] == nil {
			errs = append(errs, fmt.Errorf("there is no metric %s", metric))
			continue
		}
		for _, label := range slices.Concat(grouped, labelsIn(matcher, rest)) {
			if !slices.Contains(s[metric], label) {
				errs = append(errs, fmt.Errorf("%s has no label %s", metric, label))
			}
		}
	}
	return errors.Join(errs...)
}

func TestTheCheckOfQueriesFindsMistakes(t *testing.T) {
	known := parseSeries("# HELP calls Calls.\ncalls{op=\"Get\"} 1\n")
	for q, want := range map[query]string{
		{`sum by (job, op) (rate(calls{op!~"a|b"}[5m])) > 0`, "{{op}}"}: "<nil>",
		{`sum(rate(cals[5m]))`, ""}:                                     "there is no metric cals",
		{`calls{kind!="a"}`, ""}:                                        "calls has no label kind",
		{`sum by (op, kind) (calls)`, ""}:                               "calls has no label kind",
		{`sum by (job) (calls)`, "{{ $labels.op }}"}:                    `"{{ $labels.op }}" shows op, which its query does not keep`,
	} {
		if got := fmt.Sprint(known.check(q)); got != want {
			t.Errorf("%s: got %s, want %s", q.expression, got, want)
		}
	}
}

func scrape(s *suite.Scenario) series {
	response, err := http.Get(s.Controller.MetricsURL())
	s.Must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.Must(err)
	return parseSeries(string(text))
}

func TestTheDashboardAlertsAndDocsNameRealMetrics(t *testing.T) {
	t.Parallel()
	// A metric is served only once it has a value, so the controller is throttled, has a feed and repairs drift.
	s := suite.Prepare(t, "ecr")
	queue := trail.NewQueue(s.AWS.ID, "ackord-drift-ecr")
	t.Cleanup(queue.Close)
	queue.Send("not an event")
	s.Controller.Flags["drift-queue-url"] = queue.URL
	s.Start()
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "DescribeRepositories"}, Times: 1, Effect: awsproxy.Throttle()})
	s.WaitReady(s.Apply("{apiVersion: ecr.services.k8s.aws/v1alpha1, kind: Repository, metadata: {name: shop}, spec: {name: shop}}"))
	s.WantIdle()
	_, err := ecr.NewFromConfig(s.AWS.Config).DeleteRepository(t.Context(), &ecr.DeleteRepositoryInput{RepositoryName: new("shop")})
	s.Must(err)

	queries := slices.Concat(dashboardQueries(t), alertQueries(t))
	s.Eventually(func() error {
		var errs []error
		served := scrape(s)
		for _, q := range queries {
			errs = append(errs, served.check(q))
		}
		return errors.Join(errs...)
	})

	page, served := string(read(t, "../../../docs/metrics.md")), scrape(s)
	for _, metric := range slices.Sorted(maps.Keys(served)) {
		if !strings.HasPrefix(metric, "ack_") || strings.HasSuffix(metric, "_bucket") || strings.HasSuffix(metric, "_sum") {
			continue
		}
		labels := served[metric][:len(served[metric])-2]
		if row := fmt.Sprintf("| `%s` | `%s` |", strings.TrimSuffix(metric, "_count"), strings.Join(labels, "`, `")); !strings.Contains(page, row) {
			t.Errorf("docs/metrics.md has no row that starts with %s", row)
		}
	}
}
