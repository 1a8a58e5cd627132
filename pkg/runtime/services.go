package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// parseEach returns the options of each service. With several, the flags after --service=<name> are that service's alone.
func parseEach(args []string, services []parts.Service) ([]*options.Options, error) {
	if len(services) == 1 {
		opts, err := options.Parse(args, options.KindNames(services[0]))
		return []*options.Options{opts}, err
	}
	sections, err := splitByService(args, services)
	if err != nil {
		return nil, err
	}
	var all []*options.Options
	for i, service := range services {
		opts, err := options.Parse(slices.Concat(sections[""], sections[service.Name]), options.KindNames(service))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", service.Name, err)
		}
		if opts.ShowVersion {
			return []*options.Options{opts}, nil
		}
		for j, earlier := range all {
			if err := options.CheckOneProcess(earlier, opts); err != nil {
				return nil, fmt.Errorf("%s and %s: %w", services[j].Name, services[i].Name, err)
			}
		}
		all = append(all, opts)
	}
	return all, nil
}

// splitByService refuses a service that the program lacks.
func splitByService(args []string, services []parts.Service) (map[string][]string, error) {
	var names []string
	for _, service := range services {
		names = append(names, service.Name)
	}
	sections, named := options.SplitByService(args)
	for _, name := range named {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s: %q is not one of %s%s",
				options.ServiceFlag, name, strings.Join(names, ", "), suggest.Hint(name, names))
		}
	}
	return sections, nil
}

// introduce returns the program's name, and the start of its help.
func introduce(services []parts.Service) (name, help string) {
	var groups []string
	for _, service := range services {
		groups = append(groups, service.Group())
	}
	name = services[0].Name + "-controller"
	if len(services) > 1 {
		name = "combined-controller"
		help = "Flags after " + options.ServiceFlag + "=<name> are for that service alone. Those before the first are for all.\n"
	}
	return name, fmt.Sprintf("%s manages the AWS resources of %s objects.\n%s", name, strings.Join(groups, ", "), help)
}
