package render_test

import (
	"encoding/binary"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resolveText(service *model.Service, text string) (*resolve.Service, error) {
	cfg, err := config.Parse("generator.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return resolve.Resolve(service, cfg)
}

// filesOf returns a service's Go files by their paths in its folder.
func filesOf(t *testing.T, service *resolve.Service) map[string]string {
	t.Helper()
	controller, err := render.Controller(service.Service, toys.Import)
	must(t, err)
	controller[render.TrailFile], err = render.Trail(service.Service, nil)
	must(t, err)
	apis, err := render.APIs(service.Service)
	must(t, err)
	files := map[string]string{}
	for name, text := range controller {
		files[name] = string(text)
	}
	for name, text := range apis {
		files["apis/v1alpha1/"+name] = string(text)
	}
	return files
}

func generate(t *testing.T, service *model.Service, text string) map[string]string {
	t.Helper()
	resolved, err := resolveText(service, text)
	must(t, err)
	return filesOf(t, resolved)
}

func TestGolden(t *testing.T) {
	const dir = "testdata/golden"
	got := map[string]string{}
	for name, text := range generate(t, toys.Model(t), toys.Config(t)) {
		got[strings.ReplaceAll(strings.TrimPrefix(name, "pkg/resource/"), "/", "-")+".golden"] = text
	}
	if *toys.Update {
		must(t, os.RemoveAll(dir))
		must(t, os.MkdirAll(dir, 0o755))
		for name, text := range got {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
	}
	entries, err := os.ReadDir(dir)
	must(t, err)
	want := map[string]string{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		want[entry.Name()] = string(text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("run with -update if this change is meant (-want +got):\n%s", diff)
	}
}

func TestOutputIsStable(t *testing.T) {
	for _, text := range []string{"", toys.Config(t)} {
		first := generate(t, toys.Model(t), text)
		for range 3 {
			if again := generate(t, toys.Model(t), text); !maps.Equal(first, again) {
				t.Fatal(cmp.Diff(first, again))
			}
		}
	}
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	service, plain := toys.Model(t), toys.Config(t)
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + plain)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	want := generate(t, service, plain)
	for name, text := range map[string]string{
		"byte order mark":  "\ufeff" + plain,
		"CRLF":             replace("\n", "\r\n"),
		"UTF-16":           string(wide),
		"trailing spaces":  replace("\n", "  \n"),
		"no final newline": strings.TrimSpace(plain),
		"document markers": "---\n" + plain + "...\n---\n",
		"folded text":      replace("doc: Bin holds toys.", "doc: >\n      Bin holds\n      toys."),
		"no anchor":        replace("&putNote", "", "*putNote", "{operation: PutBinNote, input: {Title: key, Text: value}}"),
		"merge":            replace("operation: DeleteBinNote", "<<: *putNote\n          operation: DeleteBinNote"),
		"alias in a list":  replace("omit: [All]", "omit: [&all All]", "AttributeNames: [All]", "AttributeNames: [*all]"),
		"alias as a key":   replace("[spec.cidrBlock]", "[&cidr spec.cidrBlock]", "spec.cidrBlock: {", "*cidr : {"),
	} {
		t.Run(name, func(t *testing.T) {
			if text == plain {
				t.Fatal("the edit matches nothing")
			}
			if diff := cmp.Diff(want, generate(t, service, text)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
