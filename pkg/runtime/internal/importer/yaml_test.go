package importer

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// kubectl reads with sigs.k8s.io/yaml.
func FuzzKubectlReadsBackWhatWasWritten(f *testing.F) {
	for _, text := range []string{
		"", " ", "plain", "012345", "0x1F", "1e3", "1_000", "_1", "12:30", "2024-01-01",
		"NO", "y", "On", "~", "null", "<<", "=", ".inf",
		"-", "- a", "a: b", "a #b", "*a", "&a", "!a", "|", "%a", "@a", "`a",
		`"a"`, "it's", `{"a":"b'"}`, "10.0.0.0/16", "1.2",
		"a\nb", "a\n", "\na", " a\nb", "a \nb", "a\n---\nb", "a\r\nb", "a\tb",
		"\x1b[31m", "\x7f", "\u0085", "\u2028", "\ufeff", "\u202e", "é😀",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("AWS's replies are decoded as UTF-8")
		}
		value := tree.String(text)
		want := tree.Object().WithField(
			"spec",
			tree.Object().WithField(text, value).WithField("list", tree.List(value)),
		)
		document, err := YAML(want)
		if err != nil {
			t.Fatal(err)
		}
		read, err := yaml.YAMLToJSON(document)
		if err != nil || !tree.MustParse(string(read)).Equal(want) {
			t.Errorf("%q was written as\n%s\nand read as %s (%v)", text, document, read, err)
		}
	})
}

func TestALongDocumentGetsALineForEachStatement(t *testing.T) {
	const statement = `{"Sid":"a\\\"{[\\","Action":["s3:GetObject"],"Condition":{"k":[{"a":1}]}}`
	long := tree.String(`{ "Statement": [` + statement + ",\n" + statement + `], "Version": "2012-10-17" }`)
	want := "{\"Statement\":[\n  " + statement + ",\n  " + statement + "\n],\"Version\":\"2012-10-17\"}"
	if got := tidyDocument(parts.ComparePolicy, long).Text(); got != want || !json.Valid([]byte(got)) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := tidyDocument(parts.CompareExact, long); !got.Equal(long) {
		t.Errorf("a text whose spacing counts became %s", got.Text())
	}
}
