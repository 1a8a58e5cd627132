package chart

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
)

// podFiles describe the pod, so a combined chart has them once. It has each other template for each service.
var podFiles = []string{
	"Chart.yaml", "templates/NOTES.txt", "templates/deployment.yaml", "templates/metrics-service.yaml",
	"templates/pod-disruption-budget.yaml", "templates/service-monitor.yaml", "templates/webhook-service.yaml",
}

// RenderCombined returns the files, without CRDs, of a chart whose one pod runs several services. Each service
// has the templates of its own chart, and so the same ServiceAccount, roles and flags.
func RenderCombined(name string, services []Input) (map[string][]byte, error) {
	files, err := combinedPod(name, services)
	if err != nil {
		return nil, fmt.Errorf("the combined chart: %w", err)
	}
	for _, service := range services {
		own, err := render(service)
		if err != nil {
			return nil, err
		}
		for file, text := range own {
			if rest, ok := strings.CutPrefix(file, "templates/"); ok && !slices.Contains(podFiles, file) {
				files["templates/"+service.Service+"/"+rest] = scoped(service.Service, rest, text)
			}
		}
	}
	return ownNames(name, files), nil
}

// scoped makes a template one service's: Helm's named templates are global, and its values are the chart's.
func scoped(service, file string, text []byte) []byte {
	text = renameTemplates(text, "controller."+service)
	if strings.HasPrefix(path.Base(file), "_") {
		return text
	}
	return fmt.Appendf(nil, "{{- include \"controller.enter\" (list . %q) -}}\n%s{{- include \"controller.leave\" . }}\n", service, text)
}

// combinedPod returns the files that belong to no one service.
func combinedPod(name string, services []Input) (map[string][]byte, error) {
	var names, titles, groups []string
	for _, service := range services {
		names, titles, groups = append(names, service.Service), append(titles, service.Title), append(groups, service.Group)
	}
	pod, err := newData(Input{
		Service: name, Title: strings.Join(titles, ", "), Group: strings.Join(groups, ", "),
		Version: services[0].Version, Plurals: services[0].Plurals,
	})
	if err != nil {
		return nil, err
	}
	combined := struct {
		Header   string
		Services []string
	}{header, names}
	files := map[string][]byte{}
	for _, file := range []string{"values.yaml", "templates/_services.tpl", "templates/rbac.yaml", "templates/validate.yaml"} {
		if files[file], err = fill("combined/"+file, combined); err != nil {
			return nil, err
		}
	}
	shared, err := fill(root+"/values.yaml", pod)
	if err != nil {
		return nil, err
	}
	shared = bytes.ReplaceAll(shared, []byte("ack-"+name+"-defaults"), []byte("ack-<service>-defaults"))
	files["values.yaml"] = append(shared, files["values.yaml"]...)
	if files["values.schema.json"], err = pod.combinedSchema(shared, files["values.yaml"]); err != nil {
		return nil, err
	}
	for _, file := range append([]string{"templates/_helpers.tpl", "templates/_unknown.tpl", "templates/_webhook.tpl", "templates/service-account.yaml"}, podFiles...) {
		if files[file], err = fill(root+"/"+file, pod); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// combinedSchema checks a service's own values as it does the shared ones.
func (d *data) combinedSchema(shared, all []byte) ([]byte, error) {
	described, err := d.describeValues(all)
	if err != nil {
		return nil, err
	}
	overrides, err := valuesSchema(shared)
	if err != nil {
		return nil, err
	}
	overrides.requireNothing()
	for _, service := range described.Properties["services"].Properties {
		service.Properties["values"].Properties = overrides.Properties
		role := service.Properties["roleARN"]
		role.Type, role.Pattern = quoted.Type, `^(arn:[a-z-]+:iam::[0-9]{12}:role/.+)?$`
	}
	return described.file()
}

func (s *schema) requireNothing() {
	s.Required = nil
	for _, property := range s.Properties {
		property.requireNothing()
	}
}
