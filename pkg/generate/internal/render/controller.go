package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/referring"
	"github.com/ackord/ackord/pkg/names"
)

// Controller returns the controller's files, by their paths below the folder that importPath names.
func Controller(service *bind.Service, importPath string) (map[string][]byte, error) {
	files := map[string][]byte{}
	var packages []*kindPackage
	for _, kind := range service.Kinds {
		p := newKindPackage(service, kind, importPath)
		packages = append(packages, p)
		templates := map[string]string{"sdk.go": "sdk.go.tmpl"}
		if len(p.RoundTrips) > 0 {
			templates["sdk_test.go"] = "sdk_test.go.tmpl"
		}
		for file, template := range templates {
			source, err := execute(template, p)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", kind.Name, err)
			}
			files["pkg/resource/"+p.Folder+"/"+file] = source
		}
	}
	var serviceErr, inventoryErr, testErr, mainErr, lambdaErr error
	files[InventoryFolder+"/lists.go"], inventoryErr = inventory(service, importPath)
	files["pkg/resource/service.go"], serviceErr = execute("service.go.tmpl", struct {
		*bind.Service
		Import    string
		Packages  []*kindPackage
		Referrers []referring.Link
	}{service, importPath, packages, referring.Table(service)})
	files["pkg/resource/fields_test.go"], testErr = execute("fields_test.go.tmpl", service)
	program := struct{ Header, Import string }{header, importPath + "/pkg/resource"}
	files["cmd/controller/main.go"], mainErr = execute("main.go.tmpl", program)
	files["cmd/webhook-lambda/main.go"], lambdaErr = execute("webhook_lambda.go.tmpl", program)
	return files, cmp.Or(serviceErr, inventoryErr, testErr, mainErr, lambdaErr)
}

// kindPackage is what the templates of one kind see.
type kindPackage struct {
	*bind.Kind
	*converters
	Folder, Package, SDK, Import string
	Operations                   []operation
	RoundTrips                   [][2]*converter
	service                      *bind.Service
	functions                    map[*bind.Binding]string
	constants                    map[string]string
}

// reserved holds the names that generated packages import or declare, and those that Go keeps for itself.
var reserved = []string{
	"api", "aws", "call", "context", "convert", "core", "document", "fmt", "init", "internal", "main", "maps", "metav1",
	"op", "parts", "resource", "runtime", "sdk", "testdata", "time", "types", "vendor",
}

// Folder returns the name of a kind's folder in pkg/resource.
func Folder(kind *bind.Kind) string {
	folder := names.Snake(kind.Name)
	if slices.Contains([]string{"internal", "testdata", "vendor"}, folder) {
		return folder + "_kind"
	}
	return folder
}

func newKindPackage(service *bind.Service, kind *bind.Kind, importPath string) *kindPackage {
	p := &kindPackage{
		Kind: kind, converters: &converters{names: namer{}}, SDK: service.Model.ImportPath, Import: importPath,
		Folder: Folder(kind), Package: strings.ToLower(names.Unexported(strings.ToLower(kind.Name))),
		service: service, functions: map[*bind.Binding]string{}, constants: map[string]string{},
	}
	if slices.Contains(reserved, p.Package) {
		p.Package += "kind"
	}
	bindings := bindingsOf(kind)
	for _, name := range append(slices.Clone(reserved), kind.Normalize, orFindByToken) {
		p.names[name] = true
	}
	for _, binding := range bindings {
		p.names[binding.Hook], p.names[binding.Before], p.names[binding.After] = true, true, true
	}
	for _, binding := range bindings {
		if binding.Operation == nil {
			continue
		}
		if p.functions[binding] = p.createsAlike(binding); p.functions[binding] == "" {
			p.functions[binding] = p.names.take(functionNames(kind, binding)...)
			p.Operations = append(p.Operations, p.operation(p.functions[binding], binding))
		}
	}
	for index, o := range p.Operations {
		if o.TagsRead != nil {
			p.Operations[index].Owned = fmt.Sprintf("func(c *call, resource *%s) {\n%s\n}, %s, %s",
				sdkType(o.Resource.Shape()), strings.Join(o.Results, "\n"), p.functions[o.TagsRead], quoteAll(kind.Read.NotFound))
		}
	}
	p.RoundTrips = p.roundTrips()
	return p
}

func bindingsOf(kind *bind.Kind) []*bind.Binding {
	bindings := []*bind.Binding{kind.Read, kind.Find, kind.Create, kind.Delete, kind.Restore}
	if kind.TokenSearch != nil {
		bindings = append(bindings, kind.TokenSearch.List)
	}
	for _, alternative := range kind.Alternatives {
		bindings = append(bindings, alternative.Create)
	}
	if kind.Task != nil {
		bindings = append(bindings, kind.Task.Read)
	}
	for _, use := range kind.InUse {
		bindings = append(bindings, use.Read)
	}
	if tagging := kind.Tagging; tagging != nil {
		bindings = append(bindings, tagging.Read, tagging.Add, tagging.Remove)
	}
	for _, update := range kind.Updates {
		bindings = append(bindings, bindingsOfUpdate(update)...)
	}
	return slices.DeleteFunc(bindings, func(binding *bind.Binding) bool { return binding == nil })
}

// Binding returns a binding's entry in the table.
func (p *kindPackage) Binding(binding *bind.Binding) string {
	run := p.run(binding)
	if binding == p.Create && p.TokenSearch != nil {
		run = orFindByToken
	}
	entry := fmt.Sprintf("&parts.Binding{Operation: %q, Run: parts.Run(%s)", binding.Name(), run)
	if len(binding.NotFound) > 0 {
		entry += ", NotFound: " + stringList(binding.NotFound)
	}
	if len(binding.Full) > 0 {
		entry += ", Full: " + stringList(binding.Full)
	}
	return entry + "}"
}

// run returns the function of a binding, with its hook.
func (p *kindPackage) run(binding *bind.Binding) string {
	switch {
	case binding.Operation == nil:
		return binding.Hook
	case binding.Hook != "":
		return fmt.Sprintf("parts.Wrap(%s, %s)", p.functions[binding], binding.Hook)
	}
	return p.functions[binding]
}

// DataConstant returns the runtime's name for what the kind holds.
func (p *kindPackage) DataConstant() string { return "parts.Data" + names.Go(string(p.Data)) }

// Path returns the constant for a field's path.
func (p *kindPackage) Path(path string) string {
	if path == api.ARNPath || path == string(bind.ARN) {
		return "parts.PathARN"
	}
	if p.constants[path] == "" {
		segments := strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]{}", r) })
		name := segments[0]
		for _, segment := range segments[1:] {
			name += names.Go(segment)
		}
		p.constants[path] = p.names.take(name)
	}
	return p.constants[path]
}

// Paths returns a list of path constants.
func (p *kindPackage) Paths(paths []string) string {
	constants := make([]string, len(paths))
	for i, path := range paths {
		constants[i] = p.Path(path)
	}
	return "[]parts.Path{" + strings.Join(constants, ", ") + "}"
}

// Constants declares the constants that Path has handed out.
func (p *kindPackage) Constants() []string {
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(p.constants)) {
		lines = append(lines, fmt.Sprintf("%s parts.Path = %q", p.constants[path], path))
	}
	return lines
}

// Field returns a policy's entry in the table; empty for a nested field with nothing to say.
func (p *kindPackage) Field(policy *bind.Policy) string {
	var settings []string
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"Required", policy.Required}, {"AtCreate", policy.AtCreate}, {"Immutable", policy.Immutable}, {"WriteOnly", policy.WriteOnly},
		{"Sensitive", policy.Sensitive}, {"Map", policy.Map}, {"Atomic", policy.Atomic}, {"Ordered", policy.Ordered}, {"Switch", policy.Switch},
		{"OmittedIsNone", policy.OmittedIsNone}, {"Secret", policy.Field.Type.IsSecret()}, {"Binary", policy.Field.Binary}, {"Boundary", policy.Boundary},
	} {
		if flag.set {
			settings = append(settings, flag.name+": true")
		}
	}
	if policy.Default != nil {
		settings = append(settings, "Default: "+quoteJSON(policy.Default.JSON))
	}
	if policy.Missing != "" {
		settings = append(settings, "Missing: "+quoteJSON(policy.Missing))
	}
	if policy.EnabledBy != "" {
		settings = append(settings, "EnabledBy: "+strconv.Quote(policy.EnabledBy))
	}
	if len(policy.Excludes) > 0 {
		settings = append(settings, "Excludes: "+p.Paths(policy.Excludes))
	}
	if policy.Compare != "" {
		settings = append(settings, "Compare: parts."+api.Comparisons[policy.Compare])
	}
	if policy.Equal != "" {
		settings = append(settings, "Equal: "+policy.Equal)
	}
	if len(settings) == 0 && strings.Count(policy.Path, ".") > 1 {
		return ""
	}
	return "{" + strings.Join(append([]string{"Path: " + p.Path(policy.Path)}, settings...), ", ") + "}"
}

func quoteJSON(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// PluralOf returns the plural of a kind that is referred to.
func (p *kindPackage) PluralOf(service, name string) string {
	for _, kind := range p.service.Kinds {
		if service == p.service.Model.Name() && name == kind.Name {
			return kind.Plural
		}
	}
	return names.Plural(name)
}
