// Command write prints docs/flags.md, from the controller's flags and the chart's templates.
package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
	"text/template"

	"github.com/spf13/pflag"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/templates"
)

//go:embed flags.md.tmpl
var page string

// passedOn matches a line of the chart's table of flags that takes a value as it is.
var passedOn = regexp.MustCompile(`(?m)^\s*"([a-z-]+)" .*\$v\.([\w.]+)`)

// worked holds the chart values that a template turns into something else first.
var worked = map[string]string{
	"enable-configmap-substitutions": "enableConfigMapSubstitutions",
	"enable-webhook-server":          "webhook.enabled",
	"webhook-server-addr":            "webhook.port",
	"export-targets":                 "exports",
	"leader-election-namespace":      "leaderElection.namespace",
	"requester-policy":               "requesterPermissions.enabled",
	"resource-tags":                  "resourceTags",
	"watch-namespace":                "watchNamespace",
}

type row struct{ Flag, Value, Default, Meaning string }

func main() {
	if err := write(); err != nil {
		log.Fatal(err)
	}
}

func write() error {
	// A default that comes from the environment must not reach the page.
	os.Clearenv()
	args, err := templates.FS.ReadFile("helm/templates/_args.tpl")
	if err != nil {
		return err
	}
	values := map[string]string{}
	for _, match := range passedOn.FindAllStringSubmatch(string(args), -1) {
		values[match[1]] = match[2]
	}
	var rows []row
	options.Flags().VisitAll(func(flag *pflag.Flag) {
		rows = append(rows, row{
			Flag: code("--" + flag.Name), Value: code(cmp.Or(values[flag.Name], worked[flag.Name])),
			Default: code(strings.Trim(flag.DefValue, "[]")), Meaning: escape.Replace(flag.Usage),
		})
	})
	return template.Must(template.New("").Parse(page)).Execute(os.Stdout, rows)
}

var escape = strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;", "$", `\$`)

// code sets each item of a list as code, so that the cell can wrap.
func code(text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("`%s`", strings.ReplaceAll(text, ",", "`, `"))
}
