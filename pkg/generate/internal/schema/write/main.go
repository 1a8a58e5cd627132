// Command write makes generator.schema.json from the config's types. It runs in the schema's folder.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path"
	"reflect"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/ackord/ackord/pkg/generate/internal/config"
)

func main() {
	if err := write(); err != nil {
		log.Fatal(err)
	}
}

func write() error {
	reflector := jsonschema.Reflector{FieldNameTag: "yaml", Anonymous: true, RequiredFromJSONSchemaTags: true, Mapper: scalar}
	ownPackage := path.Join(reflect.TypeFor[config.Config]().PkgPath(), "../schema")
	if err := reflector.AddGoComments(ownPackage, "../config"); err != nil {
		return err
	}
	schema := reflector.Reflect(config.Config{})
	for name, definition := range schema.Definitions {
		for key, property := range definition.Properties.FromOldest() {
			if property.Description == "" {
				return fmt.Errorf("config.%s: the field of the key %q needs a comment, for editors to show", name, key)
			}
		}
	}
	allowShortForms(schema.Definitions)
	schema.Title = "generator.yaml"

	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile("generator.schema.json", append(text, '\n'), 0o644)
}

// scalar describes the types that are not written as their Go type suggests.
func scalar(of reflect.Type) *jsonschema.Schema {
	switch of {
	case reflect.TypeFor[time.Duration]():
		return &jsonschema.Schema{Type: "string", Pattern: `^(([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|ms|s|m|h))+$`}
	case reflect.TypeFor[config.Literal]():
		return &jsonschema.Schema{Not: &jsonschema.Schema{Type: "null"}}
	case reflect.TypeFor[string]():
		return &jsonschema.Schema{Type: "string", Pattern: `\S`}
	}
	return nil
}

// allowShortForms adds what the loader takes besides the types' own forms.
func allowShortForms(definitions jsonschema.Definitions) {
	allow := func(schema *jsonschema.Schema, others ...string) {
		schema.Type, schema.Extras = "", map[string]any{"type": append([]string{schema.Type}, others...)}
	}
	allow(definitions["Config"], "null")
	allow(definitions["Kind"], "null")
	allow(definitions["Binding"], "string")
	definitions["Binding"].Pattern = `\S`
	// These are compared with AWS's values as text.
	allow(definitions["Update"].Properties.Value("keep").AdditionalProperties, "number", "boolean")
	allow(definitions["Flag"].Properties.Value("trueFor").Items, "number", "boolean")
}
