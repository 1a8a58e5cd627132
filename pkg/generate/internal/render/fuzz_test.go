package render_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// checkConfig fails unless a config is refused with its file's name, or gives Go that parses.
func checkConfig(t *testing.T, service *model.Service, text string) {
	returned := false
	defer func() {
		if !returned {
			t.Logf("the config:\n%s", text)
		}
	}()
	resolved, err := resolveText(service, text)
	if err == nil {
		filesOf(t, resolved)
	} else if !strings.Contains(err.Error(), "generator.yaml:") {
		t.Fatalf("the error has no place: %v", err)
	}
	returned = true
}

// kindConfigs returns a config for each of the service's kinds alone.
func kindConfigs(t testing.TB) []string {
	kinds, _, _ := strings.Cut(strings.TrimPrefix(toys.Config(t), "kinds:\n"), "\n\nshapes:")
	var configs []string
	for kind := range strings.SplitSeq(kinds, "\n\n") {
		configs = append(configs, "kinds:\n"+kind+"\n")
	}
	return configs
}

func FuzzConfigText(f *testing.F) {
	service := toys.Model(f)
	for _, text := range append(kindConfigs(f), toys.Config(f), "", "shapes: {Range: {name: Span, omit: [Go], members: {Map: {name: entries}}}}") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkConfig(t, service, text) })
}

var (
	word = regexp.MustCompile(`[\w.]+`)
	// oddValues and oddSettings add what a good config has no example of.
	oddValues   = strings.Fields(`. tags tagKeys arn token item key value spec.tags spec.tagging item.destination "spec.routes[0]" "Nets[0]" "Tags[]" {} [] 0`)
	oddSettings = []string{
		"create: {hook: h}", "create: {hook: h, covers: [tags, arn]}", "read: {hook: h}", "find: {hook: h}", "delete: {hook: h}",
		"write: {hook: h}", "add: {hook: h}", "remove: {hook: h}", "hook: h", "before: h", "after: h", "covers: [tags]", "resource: .",
		"tags: {none: true}", "tags: {read: {hook: h}, add: {hook: h}, remove: {hook: h}}", "lifecycle: {none: true}", "identity: [arn]",
	}
)

// mutate makes a few edits that mostly keep a config well formed, and so reach further than edits of bytes.
func mutate(configs []string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " -")) }
	text := pick(configs)
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for range 1 + random.IntN(3) {
		if len(lines) <= 3 {
			break
		}
		at := 3 + random.IntN(len(lines)-3)
		line, end := lines[at], at+1
		for end < len(lines) && indent(lines[end]) > indent(line) {
			end++
		}
		margin := strings.Repeat(" ", indent(line))
		switch random.IntN(5) {
		case 0:
			lines = slices.Delete(lines, at, end)
		case 1:
			lines = slices.Replace(lines, at, end, line[:indent(line)]+pick(oddSettings))
		case 2:
			lines = slices.Insert(lines, end, margin+pick(oddSettings))
		case 3:
			lines = slices.Insert(lines, end, margin+strings.TrimLeft(pick(strings.Split(pick(configs), "\n")), " -"))
		default:
			if words := word.FindAllStringIndex(line, -1); len(words) > 0 {
				span := words[random.IntN(len(words))]
				lines[at] = line[:span[0]] + pick([]string{pick(oddValues), pick(word.FindAllString(text, -1))}) + line[span[1]:]
			}
		}
	}
	return strings.Join(lines, "\n")
}

func FuzzConfigSettings(f *testing.F) {
	service, configs := toys.Model(f), kindConfigs(f)
	for seed := range uint64(1000) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) { checkConfig(t, service, mutate(configs, seed)) })
}
