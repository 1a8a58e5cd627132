package manifest_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/manifest"
)

// queue is four lines long.
func queue(name string) string {
	return "apiVersion: sqs.services.k8s.aws/v1alpha1\nkind: Queue\nmetadata:\n  name: " + name + "\n"
}

func jsonQueue(name string) string {
	return `{"apiVersion": "sqs.services.k8s.aws/v1alpha1", "kind": "Queue", "metadata": {"name": "` + name + `"}}`
}

func read(text string) ([]manifest.Object, error) {
	return manifest.Read([]string{"-"}, strings.NewReader(text), false)
}

func listed(objects []manifest.Object) string {
	var names []string
	for _, object := range objects {
		names = append(names, object.GetKind()+"/"+object.GetName()+"@"+strings.TrimPrefix(object.Where(), "<stdin>:"))
	}
	return strings.Join(names, " ")
}

func TestForms(t *testing.T) {
	two := "# first\n" + queue("a") + "---\n" + queue("b")
	windows := strings.ReplaceAll(two, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	const both = "Queue/a@2 Queue/b@7"
	for name, c := range map[string]struct{ text, want string }{
		"documents":            {two, both},
		"Windows line ends":    {windows, both},
		"byte order mark":      {"\uFEFF" + windows, both},
		"marks of two files":   {"\uFEFF" + queue("a") + "---\n\uFEFF" + queue("b"), "Queue/a@1 Queue/b@6"},
		"UTF-16":               {little, both},
		"UTF-16, big-endian":   {big, both},
		"no last line end":     {strings.TrimSpace(two), both},
		"empty documents":      {"---\n--- # x\n# only\n\n---\nnull\n---\n" + queue("a") + "...\n---", "Queue/a@8"},
		"JSON stream":          {jsonQueue("a") + jsonQueue("b") + "\n\n\t" + jsonQueue("c"), "Queue/a@1 Queue/b@1 Queue/c@3"},
		"JSON between dashes":  {jsonQueue("a") + "\n---\n" + queue("b"), "Queue/a@1 Queue/b@3"},
		"JSON, then a comment": {jsonQueue("a") + "\n# end\n", "Queue/a@1"},
		"YAML in braces":       {"{apiVersion: v1, kind: Secret, metadata: {name: s}}", "Secret/s@1"},
		"dashes in a value":    {queue("a") + "spec:\n  x: |\n    ---\n    {{ y }}\n", "Queue/a@1"},
		"Helm": {
			"---\n# Source: app/templates/none.yaml\n---\n# Source: app/templates/job.yaml\n" +
				"apiVersion: batch/v1\nkind: Job\nmetadata: {generateName: x-}\n---\n" +
				"apiVersion: batch/v1\nkind: Job\nmetadata: {generateName: x-, labels: null}\n", "Job/@5 Job/@9",
		},
		"lists": {
			"apiVersion: v1\nkind: List\nitems:\n- " + jsonQueue("a") + "\n- apiVersion: sqs.services.k8s.aws/v1alpha1\n" +
				"  kind: QueueList\n  items:\n  - metadata: {name: b}\n- {apiVersion: v1, kind: List, items: []}\n",
			"Queue/a@4 Queue/b@8",
		},
		"a kind that ends in List": {
			"apiVersion: ec2.services.k8s.aws/v1alpha1\nkind: ManagedPrefixList\nmetadata: {name: p}\n", "ManagedPrefixList/p@1",
		},
		"one name in two namespaces": {queue("a") + "---\n" + queue("a") + "  namespace: b\n", "Queue/a@1 Queue/a@6"},
	} {
		t.Run(name, func(t *testing.T) {
			objects, err := read(c.text)
			if got := listed(objects); err != nil || got != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

const awkward = `spec:
  base: &base {size: 1, mode: a}
  country: NO
  account: 012345678901
  octal: 012345
  big: 12345678901234567890
  whole: 1.0
  day: 2024-01-02
  time: 12:30:45
  nothing: ~
  tags: {on: off, 010: 1e3}
  after:
    <<: *base
    size: 2
  before:
    size: 3
    <<: [*base, {mode: b}]
  rules:
  - name: a
  -
    ports: [1,
      2]
  script: |
    one
    two
  a.b/c:
    d: 1
`

func TestValuesAreKubectls(t *testing.T) {
	for _, text := range []string{
		queue("a") + awkward,
		strings.ReplaceAll(queue("a")+awkward, "\n", "\r\n"),
		strings.TrimSuffix(jsonQueue("a"), "}") + `, "spec": {"a": 1.0, "b": 9007199254740993, "c": "\ud83d\ude00\/"}}`,
	} {
		var want unstructured.Unstructured
		if err := yaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096).Decode(&want); err != nil {
			t.Fatal(err)
		}
		objects, err := read(text)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want.Object, objects[0].Object); diff != "" {
			t.Error(diff)
		}
	}
}

func TestLineOf(t *testing.T) {
	objects, err := read("---\n" + queue("a") + awkward + "---\n{\n" + `"apiVersion": "v1", "kind": "X",
		"metadata": {"name": "x"}, "spec": {"rules": [1,
		{"name":
		"b"}]}}`)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]int{
		"": 2, "status.x": 2, "metadata.name": 5, "spec.missing.x": 6, "spec.tags.true": 16, "spec.tags[8]": 16,
		"spec.after.size": 19, "spec.after.mode": 7, "spec.before.size": 7, "spec.rules[0].name": 24,
		"spec.rules[1].ports[1]": 27, "spec.rules[9].name": 23, "spec.rules[].name": 23, "spec.rules[-1]": 23,
		"spec.a.b/c.d": 32, `spec["a.b/c"].d`: 32,
	} {
		if got := objects[0].LineOf(path); got != want {
			t.Errorf("%q is at line %d, want %d", path, got, want)
		}
	}
	if got := objects[1].WhereIs("spec.rules[1].name"); got != "<stdin>:37" {
		t.Errorf("in JSON: %s", got)
	}
}

func TestErrorsNameTheirLine(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	deep := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	for name, c := range map[string]struct {
		text string
		line int
		want string
	}{
		"repeated key":       {"a:\n  b: 1\n  b: 2\n", 3, `key "b" is already set at line`},
		"keys that collide":  {"yes: 1\non: 2\n", 2, `key "true" is already set`},
		"no separator":       {queue("a") + queue("b"), 5, `key "apiVersion" is already set`},
		"tab":                {"a:\n\tb: 1\n", 2, "a tab indents"},
		"tab after a value":  {"a:\n  b: 1\n\tc: 1\n", 3, "a tab indents"},
		"indented too far":   {"a:\n  b: 1\n   c: 2\n", 3, "mapping values are not allowed"},
		"indented too few":   {"a:\n  b:\n    c: 1\n    d: 1\n   e: 2\nf: 1\n", 5, "did not find expected key"},
		"first line":         {"a: b: c\n", 1, "mapping values are not allowed"},
		"first indented":     {"  a: 1\n  b: 1\nc: 1\nd: 1\n", 3, "outside the document"},
		"after the end":      {"a: 1\n...\nb: 1\n", 3, "outside the document"},
		"no colon":           {"a: 1\nb\n\n\nc: 1\n", 2, "could not find expected ':'"},
		"open quote":         {"a: 1\nb: 'x\nc: 1\nd: 1\n", 2, "a quote is not closed"},
		"open bracket":       {"a: 1\nb: [x\nc: 1\n", 3, "for the bracket at line"},
		"unknown alias":      {"a: 1\n# *x\nb: *x\n", 3, `no anchor "x"`},
		"unquoted star":      {"a: 1\nb: *\n", 2, "invalid YAML"},
		"own alias":          {"a: &a\n  b: *a\n", 2, "inside its own anchor"},
		"bad merge":          {"a: 1\n<<: 3\n", 2, `"<<" takes a map`},
		"null key":           {"a: 1\n~: 1\n", 2, "as null: quote it"},
		"infinity":           {"a: 1\nb: .inf\n", 2, "quote it"},
		"template value":     {"a: 1\nb: {{ .Values.b }}\n", 2, "helm template"},
		"template action":    {"{{- if .Values.on }}\n" + queue("a") + "{{- end }}\n", 1, "helm template"},
		"template suffix":    {"a: 1\nb: {{ .Release.Name }}-x\n", 2, "helm template"},
		"Latin-1":            {"a: 1\nb: caf\xe9\n", 2, "not UTF-8"},
		"escape":             {"a: 1\nb: \x1b[2J\n", 2, "U+001B"},
		"delete":             {"a: 1\nb: \x7f\n", 2, "control characters"},
		"after dashes":       {"# a\n--- b\n", 2, "only a comment"},
		"not a map":          {"# a\n- b\n", 2, "but found a list"},
		"not an object":      {"# a\nreplicas: 1\n", 2, "not a Kubernetes object"},
		"no kind":            {"apiVersion: v1\nmetadata: {name: a}\n", 1, "kind is missing"},
		"no version":         {"kind: A\napiVersion: sqs.services.k8s.aws\nmetadata: {name: a}\n", 2, "group/version"},
		"no name":            {queue(""), 4, "metadata.name is missing"},
		"generated name":     {queue("") + "  generateName: a-\n", 4, "metadata.name is missing"},
		"numeric name":       {queue("123"), 4, "reads it as a number: quote it"},
		"boolean annotation": {queue("a") + "  annotations:\n    a.b/force: true\n", 6, "a boolean: quote it"},
		"list of labels":     {queue("a") + "  labels: [a]\n", 5, "metadata.labels must be a map"},
		"twice":              {queue("a") + "---\n" + queue("a"), 6, `Queue "a" is also defined at <stdin>:`},
		"bad item":           {"apiVersion: v1\nkind: List\nitems:\n- " + jsonQueue("a") + "\n- 3\n", 5, "found a number"},
		"kustomization":      {"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n", 2, "kubectl kustomize"},
		"JSON comma":         {"{\n\"a\": 1\n\"b\": 2\n}", 3, "invalid JSON"},
		"JSON cut":           {jsonQueue("a") + "\n{\n\"a\": 1\n\n", 3, "invalid JSON"},
		"JSON, second":       {jsonQueue("a") + "\n{\n\"a\" 1}\n\n", 3, "invalid JSON"},
		"JSON key":           {"{\n\"a\": 1,\n\"a\": 2\n}", 3, `key "a" is already set`},
		"alias bomb":         {bomb, 17, "limit of 8 MiB"},
		"deep":               {"a: 1\nb: " + deep(200), 2, "limit of 200"},
		"deep by aliases":    {"a: &a " + deep(150) + "\nb: " + strings.Replace(deep(150), "[]", "[*a]", 1), 2, "limit of 200"},
		"very deep":          {"a: 1\nb: " + deep(100_000), 2, "limit of 200"},
		"deep JSON":          {"{\n\"a\": " + deep(200) + "}", 2, "limit of 200"},
		"very deep JSON":     {"{\n\"a\": " + deep(100_000) + "}", 2, "limit of 200"},
	} {
		t.Run(name, func(t *testing.T) {
			for before, lines := range map[string]int{"": 0, queue("first") + "---\n": 5} {
				objects, err := read(before + c.text)
				prefix := fmt.Sprintf("<stdin>:%d: ", lines+c.line)
				if err == nil || objects != nil || !strings.HasPrefix(err.Error(), prefix) ||
					!strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
					t.Errorf("got %v; want only %s...%s", err, prefix, c.want)
				}
			}
		})
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := manifest.Read([]string{"-"}, io.Reader(endless{}), false)
	if err == nil || !strings.Contains(err.Error(), "limit of 32 MiB") {
		t.Error(err)
	}
	_, err = read(strings.Repeat("a\n---\n", 1000))
	if err == nil || strings.Count(err.Error(), "\n") != manifest.MaxErrors {
		t.Error(err)
	}
}

func TestFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{
		"app/a.yaml": queue("a"), "app/b.yml": queue("b"), "app/c.json": jsonQueue("c"), "app/README.md": "a: b: c",
		"app/.gitlab-ci.yml": "stages: []", "app/values-prod.yaml": "size: 1", "app/values.yaml": queue("v"),
		"app/.github/ci.yaml": "on: push", "app/sub/d.yaml": queue("d"), "app/empty.yaml": "",
		"chart/Chart.yaml": "name: x", "chart/templates/a.yaml": "{{ a }}",
		"plain/kustomization.yaml": "resources: [a.yaml, ../app/sub]", "plain/a.yaml": queue("a"), "plain/unused.yaml": "x",
		"overlay/kustomization.yaml": "resources: [../plain]\nnamespace: prod",
		"remote/kustomization.yaml":  "resources: [example.com/base]",
		"outer/inner/a.yaml":         queue("a"), "named.txt": queue("t"),
		"bad/a.yaml": "a: b: c\n---\n" + queue("1"), "bad/\x1b[2J.yaml": "\n- a",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink("..", "app/sub/up"), os.Symlink("nobody", "app/.#a.yaml")); err != nil {
		t.Fatal(err)
	}
	const top = "Queue/a@app/a.yaml:1 Queue/b@app/b.yml:1 Queue/c@app/c.json:1 "
	for _, c := range []struct {
		paths     string
		recursive bool
		want      string
	}{
		{"app", false, top + "Queue/v@app/values.yaml:1"},
		{"app ./app/a.yaml app/sub", true, top + "Queue/d@app/sub/d.yaml:1 Queue/v@app/values.yaml:1"},
		{"named.txt - -", false, "Queue/t@named.txt:1"},
		{"plain", false, "Queue/a@plain/a.yaml:1 Queue/d@app/sub/d.yaml:1"},
		{"overlay", false, "overlay/kustomization.yaml: this kustomization does more than list resources: " +
			"pipe the output of `kubectl kustomize` to `-f -`"},
		{"remote", false, `remote/kustomization.yaml: "example.com/base" is not a local file or folder: ` +
			"pipe the output of `kubectl kustomize` to `-f -`"},
		{"chart", true, "chart/Chart.yaml: this is a Helm chart: pipe the output of `helm template` to `-f -`"},
		{"outer", false, "outer: no objects found; --recursive reads subfolders too"},
		{"-", false, "<stdin>: no objects found"},
		{"app/a.yaml outer", true, `outer/inner/a.yaml:1: Queue "a" is also defined at app/a.yaml:1`},
		{"missing bad", false, "missing: no such file or directory\n" +
			`bad/\x1b[2J.yaml:2: expected an object with apiVersion, kind and metadata, but found a list` + "\n" +
			"bad/a.yaml:1: invalid YAML: mapping values are not allowed in this context\n" +
			"bad/a.yaml:6: metadata.name must be text, but YAML reads it as a number: quote it"},
	} {
		objects, err := manifest.Read(strings.Fields(c.paths), strings.NewReader(""), c.recursive)
		got := listed(objects)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.paths, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(queue("a") + awkward)
	f.Add(jsonQueue("a") + "\n---\nkind: List\nitems: [{a: *b}]")
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := read(text)
		if (err == nil) == (len(objects) == 0) {
			t.Fatalf("%d objects, and %v", len(objects), err)
		}
	})
}
