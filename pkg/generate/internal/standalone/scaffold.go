package standalone

import (
	"bytes"
	"fmt"
	goversion "go/version"
	"regexp"
	"strings"
	"text/template"
	"unicode"

	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/templates"
)

var scaffolding = template.Must(template.New("").Funcs(template.FuncMap{
	"comment":    comment,
	"recipeWord": recipeWord,
}).ParseFS(templates.FS, "module/*.tmpl"))

func buildFiles(controller string, arguments []string) (output.Files, error) {
	goMod, err := ackordGoMod()
	if err != nil {
		return nil, err
	}
	data := struct {
		Name, GoRelease string
		Arguments       []string
	}{controller, strings.TrimPrefix(goversion.Lang("go"+goMod.Go.Version), "go"), arguments}
	files := output.Files{}
	for _, name := range []string{"Makefile", "Dockerfile", ".gitignore", ".dockerignore"} {
		if files[name], err = fill(name, data); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// StarterConfig returns a generator.yaml that holds only comments, on a service that was inferred.
func StarterConfig(service *resolve.Service) ([]byte, error) { return fill("generator.yaml", service) }

func fill[T any](name string, data T) ([]byte, error) {
	var text bytes.Buffer
	err := scaffolding.ExecuteTemplate(&text, name+".tmpl", data)
	return text.Bytes(), err
}

// comment writes text as a YAML comment.
func comment(text string) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, strings.TrimSpace("# "+printable(line)))
	}
	return strings.Join(lines, "\n")
}

// printable also does away with the line breaks that YAML knows besides \n.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_./-]+$`)

// recipeWord quotes text for the shell, and then for make.
func recipeWord(text string) (string, error) {
	switch {
	case plainWord.MatchString(text):
		return text, nil
	case strings.ContainsAny(text, "\r\n"):
		return "", fmt.Errorf("%q holds a line break, which a Makefile cannot", text)
	}
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$$").Replace(text) + "'", nil
}
